"""One corpus's predictions to its curves and its rows of Table 2."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from abbrmine.compute.jit import Array
from abbrmine.evaluation.curves import Ranking, area, curve, rank
from abbrmine.evaluation.significance import interval, p_value
from abbrmine.glass.systems import BASELINES, TRAINED
from abbrmine.gold.build import read_gold
from abbrmine.storage.files import StrPath
from abbrmine.storage.partitions import aggregate
from abbrmine.storage.schemas import CURVES, LABELS, PREDICTIONS, PROPOSAL_LABELS
from abbrmine.storage.spreadsheets import write_sheet
from abbrmine.storage.tables import read_batches, read_table, write_tables

SYSTEMS = (*BASELINES, *TRAINED, "extended")
AUC_COLUMNS = ("corpus", "system", "auc", "low", "high", "recall", "p_value")
# Section 6: each system is tested against the one before it, and Candidate Scores against both generators.
RIVALS = {system: (before,) for before, system in pairwise(SYSTEMS)} | {"candidate_scores": BASELINES}


def judged_predictions(predictions: StrPath, labels: Sequence[StrPath]) -> pa.Table:
    """The predictions that the gold can judge, in a fixed order. `labels` are the candidates' and the proposals'."""
    tables = map(partial(read_table, columns=["short", "long", "label"]), labels, (LABELS, PROPOSAL_LABELS))
    judged = aggregate(pa.concat_tables(tables), ["short", "long"], label="any")
    shorts = judged["short"].unique()
    batches = (batch.filter(pc.is_in(batch["short"], shorts)) for batch in read_batches([predictions], PREDICTIONS))
    table = pa.concat_tables([PREDICTIONS.empty_table(), *batches])
    table = table.join(judged, ["short", "long"], join_type="inner", use_threads=False)
    return table.sort_by([("score", "descending"), ("short", "ascending"), ("long", "ascending")])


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
    table = judged_predictions(predictions, labels)
    per_short = Counter(short for short, _ in read_gold(cooccurring))
    shorts = pa.array(sorted({*per_short, *table["short"].unique().to_pylist()}), pa.string())
    targets = np.array([per_short[short] for short in shorts.to_pylist()])
    rankings = {}
    for system in SYSTEMS if per_short else ():
        own = table.filter(pc.field("system") == system)
        if len(own) or system in BASELINES:
            numbers = pc.index_in(own["short"], shorts)
            rankings[system] = rank(own["score"].to_numpy(), own["label"].to_numpy(), numbers.to_numpy())
    options = {"samples": samples, "seed": seed, "threads": threads}
    rows = [[corpus, system, *_measure(system, rankings, targets, **options)] for system in SYSTEMS]
    write_tables(curves, CURVES, (_curve(system, ranking, per_short.total()) for system, ranking in rankings.items()))
    write_sheet(auc, AUC_COLUMNS, rows)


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
