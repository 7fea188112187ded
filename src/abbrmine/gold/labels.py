"""The candidates that the gold can judge. They are what models train on and what systems are scored on."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from abbrmine.compute.parallel import process_map
from abbrmine.gold.build import read_gold
from abbrmine.gold.filters import failed_filter
from abbrmine.gold.folds import FOLDS, folds_of
from abbrmine.storage.files import StrPath
from abbrmine.storage.schemas import EXTENDED_FEATURES, FEATURES, LABELS, PROPOSAL_LABELS
from abbrmine.storage.tables import RowGroup, read_table, row_groups, write_tables
from abbrmine.text.keys import long_key

Pair = tuple[str, str]

MIN_PER_CLASS = 3  # right and wrong candidates that a model needs, each


def label_candidates(
    features: StrPath, gold: StrPath, cooccurring: StrPath, output: StrPath, *, threads: int = 1
) -> None:
    judge, groups = _judge(read_gold(gold), read_gold(cooccurring)), row_groups(features, FEATURES)
    write_tables(output, LABELS, process_map(lambda group: judge(group.read()), groups, threads))


def label_proposals(
    features: StrPath, gold: StrPath, cooccurring: StrPath, output: StrPath, *, threads: int = 1
) -> None:
    judge, groups = _judge(read_gold(gold), read_gold(cooccurring)), row_groups(features, EXTENDED_FEATURES)
    write_tables(output, PROPOSAL_LABELS, process_map(lambda group: judge(_numbered(group)), groups, threads))


def numbered_proposals(features: StrPath) -> Iterator[pa.Table]:
    return map(_numbered, row_groups(features, EXTENDED_FEATURES))


def _numbered(group: RowGroup) -> pa.Table:
    return group.read(["short", "long"]).append_column("row", [np.arange(group.rows.start, group.rows.stop)])


def judged(batches: Iterable[pa.Table], gold: Iterable[Pair], cooccurring: Iterable[Pair]) -> Iterator[pa.Table]:
    """Ignore a pair that fails the filters, whose short form is not in the gold, or that is gold but out of reach."""
    return map(_judge(gold, cooccurring), batches)


def _judge(gold: Iterable[Pair], cooccurring: Iterable[Pair]) -> Callable[[pa.Table], pa.Table]:
    pairs, targets = set(gold), set(cooccurring)
    shorts = pa.array(sorted({short for short, _ in pairs}), pa.string())

    def judge(batch: pa.Table) -> pa.Table:
        known = batch.filter(pc.is_in(batch["short"], shorts))
        keys = list(zip(known["short"].to_pylist(), map(long_key, known["long"].to_pylist()), strict=True))
        kept = [key in targets or (key not in pairs and not failed_filter(*key)) for key in keys]
        known = known.append_column("fold", [folds_of(short for short, _ in keys)])
        known = known.append_column("label", pa.array([key in targets for key in keys], pa.bool_()))
        return known.filter(pa.array(kept, pa.bool_()))

    return judge


def training_rows(labels: StrPath, held_out: int | None) -> pa.Table:
    """The rows outside one fold. The final model holds out none."""
    table = read_table(labels, LABELS)
    return table if held_out is None else table.filter(pc.field("fold") != held_out)


def shortage(rows: pa.Table, held_out: int | None) -> str | None:
    """Say why these training rows are too few, if they are."""
    right = pc.sum(rows["label"], min_count=0).as_py()
    if min(right, len(rows) - right) >= MIN_PER_CLASS:
        return None
    purpose, place = (
        ("to train on", "it") if held_out is None else (f"for {FOLDS} folds", f"without fold {held_out} it")
    )
    return (
        f"the gold is too small {purpose}: {place} marks {right} candidates right and {len(rows) - right} wrong, "
        f"and a model needs {MIN_PER_CLASS} of each. Add gold pairs or text"
    )
