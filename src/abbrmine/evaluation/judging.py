"""Sampled precision (section 6.1): a sheet of apparent false positives to judge, and the curve that it corrects."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b
from heapq import nsmallest
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from abbrmine.errors import InputError
from abbrmine.evaluation.judged import judged_predictions
from abbrmine.storage.files import StrPath
from abbrmine.storage.spreadsheets import read_sheet, write_sheet
from abbrmine.storage.tables import BATCH_ROWS, count_rows
from abbrmine.text.keys import long_key
from abbrmine.text.verdicts import parse_verdict

_CORRECTED = ("system", "level", "recall", "pseudo_precision", "correct", "incorrect", "corrected_precision")
_TEXT = pa.large_string()  # a whole Wikipedia's long forms come to more than 2 GB
_RANKED = pa.schema({"system": _TEXT, "short": _TEXT, "long": _TEXT, "score": pa.float64(), "label": pa.bool_()})


class Level(NamedTuple):
    """One of the equal ranges of a system's recall."""

    system: str
    number: int
    hits: int  # down to the end of the range
    pseudo_precision: float
    sample: list[tuple[str, str, str]]  # the id, short form and long form of false positives inside the range


def _pair_id(short: str, long: str) -> str:
    """Spreadsheets rewrite cells such as MAR1 or 1E5, so a row is known by an id that they leave alone."""
    return "p" + blake2b(f"{short}\t{long_key(long)}".encode(), digest_size=6).hexdigest()


def _ranked(predictions: StrPath, labels: Sequence[StrPath], systems: Sequence[str]) -> pa.Table:
    """The judged predictions of some systems, best first."""
    batches = judged_predictions(predictions, labels)
    own = (
        batch.filter(pc.is_in(batch["system"], pa.array(systems, pa.string()))).select(_RANKED.names).cast(_RANKED)
        for batch in batches
    )
    return pa.concat_tables([_RANKED.empty_table(), *own]).sort_by([("score", "descending")])


def recall_levels(table: pa.Table, *, systems: Sequence[str], levels: int, pairs_per_level: int) -> Iterator[Level]:
    """The sample is the pairs with the lowest ids: random, and nearly the same after a rerun, so verdicts keep."""
    for system in systems:
        own = table.filter(pc.field("system") == system)
        hits = np.cumsum(own["label"].to_numpy())
        if not len(hits) or not hits[-1]:
            continue
        descending = -own["score"].to_numpy()
        cutoffs = np.searchsorted(hits, np.arange(1, levels + 1) * hits[-1] / levels)
        start = 0
        for number, stop in enumerate(np.unique(np.searchsorted(descending, descending[cutoffs], "right")), 1):
            wrong = own.slice(start, stop - start).filter(~pc.field("label"))
            batches = wrong.select(["short", "long"]).to_batches(BATCH_ROWS)
            pairs = (pair for batch in batches for pair in zip(*batch.to_pydict().values(), strict=True))
            sample = nsmallest(pairs_per_level, ((_pair_id(short, long), short, long) for short, long in pairs))
            yield Level(system, number, int(hits[stop - 1]), float(hits[stop - 1] / stop), sample)
            start = stop


def export_sample(predictions: StrPath, labels: Sequence[StrPath], output: StrPath, **settings: Any) -> None:
    """The sheet shows neither system nor rank, so that they cannot sway the judge."""
    levels = recall_levels(_ranked(predictions, labels, settings["systems"]), **settings)
    pairs = sorted({pair for level in levels for pair in level.sample})
    write_sheet(output, ("id", "short", "long", "verdict"), ((*pair, "") for pair in pairs), for_excel=True)


def one_sheet(found: Sequence[StrPath], *, corpus: str, folder: str) -> StrPath:
    if len(found) > 1:
        raise InputError(f"{' and '.join(map(str, found))} are both verdicts for {corpus}. Keep one.")
    if not found:
        raise InputError(
            f"{folder}/{corpus}.tsv does not exist. Make the target results/{corpus}/judging/sample.tsv, "
            "fill in its verdict column, and save it under that name."
        )
    return found[0]


def read_verdicts(sheet: StrPath) -> dict[str, bool]:
    verdicts: dict[str, bool] = {}
    for place, row in read_sheet(sheet, {"id": ["id"], "verdict": ["verdict"]}):
        if row["verdict"]:
            correct = parse_verdict(row["verdict"], place)
            if verdicts.setdefault(row["id"].lower(), correct) != correct:
                raise InputError(f"{place}: {row['id']} is judged both ways. Keep one of its rows.")
    return verdicts


def correct_curve(
    predictions: StrPath,
    labels: Sequence[StrPath],
    cooccurring: StrPath,
    sheet: StrPath,
    output: StrPath,
    **settings: Any,
) -> None:
    """At each level, precision is 1 − ter, with ter = (1 − pseudo-precision) · incorrect / (correct + incorrect)."""
    verdicts, targets = read_verdicts(sheet), count_rows([cooccurring])
    rows = []
    for level in recall_levels(_ranked(predictions, labels, settings["systems"]), **settings):
        judged = [verdicts[name] for name, _, _ in level.sample if name in verdicts]
        if level.sample and not judged:
            raise InputError(
                f"{sheet} has no verdict for recall level {level.number} of {level.system}. "
                f"Judge at least one of {', '.join(name for name, _, _ in level.sample[:3])} from the current sample."
            )
        # A range with no false positive of its own inherits the share from the range above it.
        if judged or level.number == 1:
            incorrect_share = judged.count(False) / len(judged) if judged else 0.0
        corrected = 1 - (1 - level.pseudo_precision) * incorrect_share
        measured = f"{level.hits / targets:.4f}", f"{level.pseudo_precision:.4f}"
        rows.append(
            (level.system, level.number, *measured, judged.count(True), judged.count(False), f"{corrected:.4f}")
        )
    write_sheet(output, _CORRECTED, rows)
