"""Out-of-fold predictions: each candidate is scored by the models that never saw its short form."""

import logging
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from threadpoolctl import threadpool_limits

from abbrmine.compute.jit import Array
from abbrmine.compute.parallel import process_map
from abbrmine.glass.systems import BASELINES, Weights, probabilities, with_surface_similarity
from abbrmine.gold.folds import folds_of
from abbrmine.miner.features.table import as_arrays
from abbrmine.miner.ranker import trees
from abbrmine.storage.files import StrPath, read_json
from abbrmine.storage.schemas import EXTENDED_FEATURES, FEATURES, PREDICTIONS
from abbrmine.storage.tables import RowGroup, row_groups, write_tables

logger = logging.getLogger(__name__)


def predict(
    features: StrPath,
    scorers: Sequence[StrPath],
    extended_features: StrPath,
    extended_scorers: Sequence[StrPath],
    output: StrPath,
    *,
    language: str,
    threads: int = 1,
) -> None:
    """Scorers are in the order of the folds that they hold out."""
    models = [read_json(path, "scorer") for path in scorers]
    if reason := next((model["untrained"] for model in models if "untrained" in model), None):
        logger.warning("%s. Only the two baselines and `extended` are scored.", reason)
        models = []
    groups = row_groups(features, FEATURES)

    def score(group: RowGroup) -> pa.Table:
        with threadpool_limits(1):  # or each worker's BLAS would start as many threads as the rule has
            return pa.concat_tables(_predict(group.read(), models, language))

    papers = process_map(score, groups, threads)
    extended = predict_extended(extended_features, extended_scorers, threads=threads)
    write_tables(output, PREDICTIONS, chain(papers, extended))


def predict_extended(features: StrPath, scorers: Sequence[StrPath], *, threads: int = 1) -> Iterator[pa.Table]:
    models, groups = list(map(trees.read_trees, scorers)), row_groups(features, EXTENDED_FEATURES)
    return process_map(lambda group: _predict_extended(group.read(), models), groups, threads)


def _predict_extended(rows: pa.Table, models: Sequence[trees.Trees]) -> pa.Table:
    folds, scores, columns = folds_of(rows["short"].to_pylist()), np.zeros(len(rows)), as_arrays(rows)
    for fold, model in enumerate(models):
        own = np.flatnonzero(folds == fold)
        scores[own] = trees.probabilities(model, {name: values[own] for name, values in columns.items()})
    return _ranking("extended", rows.append_column("fold", [folds]), scores)


def _predict(rows: pa.Table, models: Sequence[Weights], language: str) -> Iterator[pa.Table]:
    rows = rows.append_column("fold", [folds_of(rows["short"].to_pylist())])
    for system in BASELINES:
        own = rows.filter(pc.field(system) > 0)
        yield _ranking(system, own, own[system].to_numpy())
    for fold, model in enumerate(models):
        held_out = with_surface_similarity(rows.filter(pc.field("fold") == fold), model["alignment_model"], language)
        for system, combiner in model["systems"].items():
            yield _ranking(system, held_out, probabilities(held_out, combiner))


def _ranking(system: str, rows: pa.Table, scores: Array) -> pa.Table:
    return pa.table(
        [pa.repeat(system, len(rows)), rows["short"], rows["long"], rows["fold"], scores], schema=PREDICTIONS
    )
