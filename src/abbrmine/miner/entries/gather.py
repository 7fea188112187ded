"""Scored proposals to entries: one for each meaning of a short form, under its citation form."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa

from abbrmine.compute.jit import Array
from abbrmine.miner.features.forms import split_phrases
from abbrmine.miner.features.variants import content_words, find_leaders, find_nested
from abbrmine.miner.proposals.merge import short_starts
from abbrmine.storage.schemas import PLACE
from abbrmine.text.spelling import spells_out

MAX_VARIANTS = 20
MAX_EVIDENCE = 3
GATHERED = pa.schema(
    {
        "short": pa.string(),
        "long": pa.string(),
        "score": pa.float64(),
        "documents": pa.int64(),
        "variants": pa.list_(pa.string()),
        "may_be_plain": pa.bool_(),
        "places": pa.list_(pa.struct(PLACE)),
    }
)


@dataclass
class _Entry:
    score: float
    rows: list[dict[str, Any]] = field(default_factory=list)  # the citation form first

    def as_row(self) -> dict[str, Any]:
        first = self.rows[0]
        variants = dict.fromkeys(
            [*(row["long"] for row in self.rows), *(each for row in self.rows for each in row["variants"])]
        )
        places: dict[int, dict[str, int]] = {}
        for row in sorted(self.rows, key=lambda row: (row["confidence"] < 0.5, row is not first, row["rank"])):
            places.setdefault(row["document"], {name: row[name] for name in PLACE})
        lists = {"variants": list(variants)[:MAX_VARIANTS], "places": list(places.values())[:MAX_EVIDENCE]}
        cited = {name: first[name] for name in ("short", "long", "may_be_plain")}
        return {**cited, "score": self.score, "documents": 0, **lists}


def gather_entries(
    pairs: pa.Table, leaders: Array, ranks: Array, scores: Array, *, min_score: float, language: str | None
) -> pa.Table:
    """`scores` is above zero for the citation rows to keep. A cut-off or overlong form joins its better whole."""
    cited = np.flatnonzero(scores)
    forms = zip(*(pairs[name].take(cited).to_pylist() for name in ("short", "long")), strict=True)
    cited = cited[np.array([spells_out(*pair) for pair in forms], np.bool_)]
    members = np.flatnonzero(np.isin(leaders, leaders[cited]))
    members = members[np.argsort(-ranks[members], kind="stable")]
    groups = defaultdict(list)
    columns = ["short", "long", "variants", "confidence", "rank", "may_be_plain", *PLACE]
    for leader, row in zip(leaders[members].tolist(), pairs.select(columns).take(members).to_pylist(), strict=True):
        groups[leader].append(row)
    entries = [_Entry(scores[row], groups[leaders[row]]) for row in cited]
    related = np.concatenate([related_rows(pairs.take(cited), language, inflected=each) for each in (False, True)])
    return pa.Table.from_pylist([entry.as_row() for entry in _absorb(entries, related, min_score)], GATHERED)


def _absorb(entries: list[_Entry], related: Array, min_score: float) -> list[_Entry]:
    neighbours = defaultdict(list)
    for one, other in related.tolist():
        neighbours[one].append(other)
        neighbours[other].append(one)
    kept: dict[int, _Entry] = {}
    for number in sorted(range(len(entries)), key=lambda number: -entries[number].score):
        better = [kept[other] for other in neighbours[number] if other in kept]
        if not better:
            kept[number] = entries[number]
        elif entries[number].score >= min_score:
            max(better, key=lambda entry: entry.score).rows += entries[number].rows
    return list(kept.values())


def related_rows(rows: pa.Table, language: str | None, *, inflected: bool) -> Array:
    """Pairs of rows of one short form whose long forms are nested, or are inflections of each other."""
    if not len(rows):
        return np.empty((0, 2), np.int64)
    content = content_words(split_phrases(rows["long"].combine_chunks(), language))
    starts = np.append(short_starts(rows), len(rows))
    if not inflected:
        return find_nested(content, starts)
    return np.column_stack([np.arange(len(rows)), find_leaders(content, starts)])
