"""Out-of-fold predictions: each candidate is scored by the models that never saw its short form."""

import logging
from collections.abc import Iterator, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from abbrmine.jit import Array
from abbrmine.models.folds import folds_of
from abbrmine.models.systems import BASELINES, Weights, probabilities, with_surface_similarity
from abbrmine.storage.files import StrPath, read_json
from abbrmine.storage.schemas import FEATURES, PREDICTIONS
from abbrmine.storage.tables import read_batches, write_tables

logger = logging.getLogger(__name__)


def predict(features: StrPath, scorers: Sequence[StrPath], output: StrPath, *, language: str) -> None:
    """`scorers` are in the order of the folds that they hold out. If any is untrained, only the baselines rank."""
    models = [read_json(path, "scorer") for path in scorers]
    if reason := next((model["untrained"] for model in models if "untrained" in model), None):
        logger.warning("%s. Only the two baselines are scored.", reason)
        models = []
    batches = read_batches([features], FEATURES)
    write_tables(output, PREDICTIONS, (pa.concat_tables(_predict(batch, models, language)) for batch in batches))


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
