"""One corpus's predictions to its curves and its rows of Table 2."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from abbrmine.compute.jit import Array
from abbrmine.evaluation.curves import Ranking, area, curve, rank
from abbrmine.evaluation.judged import judged_predictions, judged_shorts
from abbrmine.evaluation.significance import interval, p_value
from abbrmine.glass.systems import BASELINES, TRAINED
from abbrmine.gold.build import read_gold
from abbrmine.storage.files import StrPath
from abbrmine.storage.schemas import CURVES
from abbrmine.storage.spreadsheets import write_sheet
from abbrmine.storage.tables import write_tables

SYSTEMS = (*BASELINES, *TRAINED, "extended")
AUC_COLUMNS = ("corpus", "system", "auc", "low", "high", "recall", "p_value")
# Section 6: each system is tested against the one before it, and Candidate Scores against both generators.
RIVALS = {system: (before,) for before, system in pairwise(SYSTEMS)} | {"candidate_scores": BASELINES}


def evaluate(
    predictions: StrPath,
    labels: Sequence[StrPath],
    cooccurring: StrPath,
    auc: StrPath,
    curves: StrPath,
    *,
    corpus: str,
    samples: int,
    seed: int,
    threads: int = 1,
) -> None:
    """A system that could not be trained, or a gold with nothing in reach, leaves empty cells."""
    per_short = Counter(short for short, _ in read_gold(cooccurring))
    shorts = pa.array(sorted({*per_short, *judged_shorts(labels)}), pa.string())
    targets = np.array([per_short[short] for short in shorts.to_pylist()])
    rankings = _rankings(judged_predictions(predictions, labels), shorts) if per_short else {}
    options = {"samples": samples, "seed": seed, "threads": threads}
    rows = [[corpus, system, *_measure(system, rankings, targets, **options)] for system in SYSTEMS]
    write_tables(curves, CURVES, (_curve(system, ranking, per_short.total()) for system, ranking in rankings.items()))
    write_sheet(auc, AUC_COLUMNS, rows)


def _rankings(batches: Iterable[pa.Table], shorts: pa.Array) -> dict[str, Ranking]:
    """Numbers alone are kept, since a whole Wikipedia's long forms come to gigabytes."""
    empty = pa.table({"score": np.empty(0), "label": np.empty(0, np.bool_), "short": np.empty(0, np.int32)})
    parts = {system: [empty] for system in SYSTEMS}
    for batch in batches:
        numbered = pa.table([batch["score"], batch["label"], pc.index_in(batch["short"], shorts)], schema=empty.schema)
        for system in batch["system"].unique().to_pylist():
            parts[system].append(numbered.filter(pc.equal(batch["system"], system)))
    tables = ((system, pa.concat_tables(parts.pop(system))) for system in SYSTEMS)
    return {
        system: rank(*(column.to_numpy() for column in table.columns))
        for system, table in tables
        if len(table) or system in BASELINES
    }


def _measure(system: str, rankings: dict[str, Ranking], targets: Array, **options: int) -> list[str]:
    if system not in rankings:
        return [""] * 5
    ranking = rankings[system]
    values = [area(ranking, targets.sum()), *interval(ranking, targets, **options)]
    values.append(ranking.labels.sum() / targets.sum())
    tests = [
        p_value(ranking, rankings[rival], shorts=len(targets), **options)
        for rival in RIVALS.get(system, ())
        if rival in rankings
    ]
    return [*(f"{value:.4f}" for value in values), f"{max(tests):.4f}" if tests else ""]


def _curve(system: str, ranking: Ranking, targets: int) -> pa.Table:
    """Only the steps that gain recall: the others add no area."""
    recall, precision = curve(ranking, targets)
    gains = np.diff(recall, prepend=0) > 0
    return pa.table([pa.repeat(system, gains.sum()), recall[gains], precision[gains]], schema=CURVES)
