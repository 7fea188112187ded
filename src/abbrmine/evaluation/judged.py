"""The predictions that the gold can judge. `labels` are the files of the candidates' and of the proposals'."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa

from abbrmine.compute.jit import Array
from abbrmine.storage.files import StrPath
from abbrmine.storage.partitions import wide_hashes
from abbrmine.storage.schemas import LABELS, PREDICTIONS, PROPOSAL_LABELS
from abbrmine.storage.tables import read_batches

_PAIR = ["short", "long"]


def judged_predictions(predictions: StrPath, labels: Sequence[StrPath]) -> Iterator[pa.Table]:
    """In batches, with a `label` column. A pair is held by its hash, so that no long form stays in memory."""
    judged, right = [np.empty(0, np.uint64)], [np.empty(0, np.uint64)]
    for batch in _label_batches(labels, [*_PAIR, "label"]):
        judged.append(wide_hashes(batch, _PAIR))
        right.append(judged[-1][batch["label"].to_numpy()])
    all_judged, all_right = np.sort(np.concatenate(judged)), np.sort(np.concatenate(right))
    del judged, right
    for batch in read_batches([predictions], PREDICTIONS):
        pairs = wide_hashes(batch, _PAIR)
        yield batch.append_column("label", [_are_among(pairs, all_right)]).filter(_are_among(pairs, all_judged))


def judged_shorts(labels: Sequence[StrPath]) -> set[str]:
    return {short for batch in _label_batches(labels, ["short"]) for short in batch["short"].unique().to_pylist()}


def _label_batches(labels: Sequence[StrPath], columns: Sequence[str]) -> Iterator[pa.Table]:
    for path, schema in zip(labels, (LABELS, PROPOSAL_LABELS), strict=False):
        yield from read_batches([path], schema, columns)


def _are_among(values: Array, rising: Array) -> Array:
    if not len(rising):
        return np.zeros(len(values), np.bool_)
    return np.asarray(rising.take(rising.searchsorted(values), mode="clip") == values)
