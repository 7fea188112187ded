"""Entries that are one meaning: a plural, a clipped or misspelt word, or a translation."""

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa

from abbrmine.compute.parallel import process_map
from abbrmine.miner.entries.gather import GATHERED, MAX_EVIDENCE, MAX_VARIANTS, related_rows
from abbrmine.text.forms import singular
from abbrmine.text.kinship import are_kin, content_words
from abbrmine.text.spelling import WORD

_SAME_BREATH = 12  # characters between a name and its translation, as in "X (English: Y, SF)"
# Its last word alone ends in s, and that s is surely all of the ending: "host bus adapters" but not "memories".
_PLAIN_PLURAL = re.compile(r"^((?:\S*(?:[^s\s]|[sui]s) )*\S*(?:[^\Wsuie]|[^\Wsxzhio]e))s$")
_MAX_RIVALS = 40  # better meanings that one is compared with
_BATCH = 2000  # short forms


def merge_plurals(entries: pa.Table, *, min_score: float, language: str | None) -> pa.Table:
    """NGOs joins NGO where they mean the same, and the entry keeps the better score."""
    shorts = entries["short"].to_pylist()
    singulars = [singular(short) for short in shorts]
    scores, plural = entries["score"].to_numpy().copy(), np.not_equal(shorts, singulars)
    wanted = {each for each, is_plural in zip(singulars, plural, strict=True) if is_plural}
    rows = [row for row, each in enumerate(singulars) if each in wanted and scores[row] >= min_score]
    rows.sort(key=lambda row: (singulars[row], plural[row], -scores[row]))
    family = entries.take(pa.array(rows, pa.int64()))
    records, joined = family.to_pylist(), set()
    family = family.set_column(0, "short", pa.array([singulars[row] for row in rows], pa.string()))
    for row, leader in related_rows(family, language, inflected=True).tolist():
        if plural[rows[row]] and not plural[rows[leader]]:
            own, other = records[leader], records[row]
            own["score"] = max(own["score"], other["score"])
            own["variants"] = list(dict.fromkeys(own["variants"] + other["variants"]))[:MAX_VARIANTS]
            joined.add(row)
    merged = pa.Table.from_pylist([record for row, record in enumerate(records) if row not in joined], GATHERED)
    return pa.concat_tables([entries.filter(~np.isin(np.arange(len(entries)), rows)), merged])


def under_singulars(entries: pa.Table, occurrences: Mapping[str, int]) -> pa.Table:
    """What is defined once as IRQs, and mostly written IRQ, is listed as IRQ, and with a long form in the singular."""
    shorts = [
        max(short, singular(short), key=lambda form: occurrences.get(form, 0)) for short in entries["short"].to_pylist()
    ]
    renamed = np.not_equal(shorts, entries["short"].to_pylist()) if shorts else np.zeros(0, np.bool_)
    records = entries.filter(renamed).to_pylist()
    for entry in records:
        entry["short"], entry["long"] = singular(entry["short"]), _PLAIN_PLURAL.sub(r"\1", entry["long"])
        entry["variants"] = list(dict.fromkeys([entry["long"], *entry["variants"]]))[:MAX_VARIANTS]
    return pa.concat_tables([entries.filter(~renamed), pa.Table.from_pylist(records, GATHERED)])


def merge_kin(entries: pa.Table, *, min_score: float, language: str | None, threads: int = 1) -> pa.Table:
    """The better entry takes the other's spellings and evidence, so that the two are no conflict."""
    scores, meanings = entries["score"].to_numpy(), defaultdict(list)
    for row, short in enumerate(entries["short"].to_pylist()):
        if scores[row] >= min_score:
            meanings[short].append(row)
    rivals = [sorted(rows, key=lambda row: -scores[row]) for rows in meanings.values() if len(rows) > 1]
    whole = entries.combine_chunks()  # or every `take` would do so

    def merge(batch: list[list[int]]) -> pa.Table:
        records = iter(whole.take([row for rows in batch for row in rows]).to_pylist())
        kept = [entry for rows in batch for entry in _merged(list(islice(records, len(rows))), language)]
        return pa.Table.from_pylist(kept, GATHERED)

    merged = process_map(merge, [rivals[first : first + _BATCH] for first in range(0, len(rivals), _BATCH)], threads)
    alone = ~np.isin(np.arange(len(entries)), [row for rows in rivals for row in rows])
    return pa.concat_tables([entries.filter(alone), *merged])


def _merged(entries: list[dict[str, Any]], language: str | None) -> list[dict[str, Any]]:
    kept: list[tuple[dict[str, Any], list[str]]] = []
    for entry in entries:
        words = content_words(entry["long"], language)
        for better, its_words in kept[:_MAX_RIVALS]:
            if are_kin(words, its_words) or _are_given_together(entry, better):
                better["variants"] = list(dict.fromkeys(better["variants"] + entry["variants"]))[:MAX_VARIANTS]
                known = {place["document"] for place in better["places"]}
                better["places"] += [place for place in entry["places"] if place["document"] not in known]
                del better["places"][MAX_EVIDENCE:]
                break
        else:
            kept.append((entry, words))
    return [entry for entry, _ in kept]


def _are_given_together(one: dict[str, Any], other: dict[str, Any]) -> bool:
    """A name and its translation: side by side at one mention of their short form, and with no word in common."""
    side_by_side = any(
        (first["document"], first["short_start"]) == (second["document"], second["short_start"])
        and 0 <= second["long_start"] - first["long_end"] <= _SAME_BREATH + len(one["short"])
        for mine in one["places"]
        for theirs in other["places"]
        for first, second in ((mine, theirs), (theirs, mine))
    )
    return side_by_side and set(WORD.findall(one["long"].lower())).isdisjoint(WORD.findall(other["long"].lower()))
