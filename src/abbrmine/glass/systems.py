"""The five systems of Table 2, and scoring feature rows with their trained weights."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from abbrmine.compute.jit import Array
from abbrmine.pairs.alignments import FEATURES, best_scores, enumerate_alignments
from abbrmine.storage.schemas import SCORE_FEATURES, SEMANTIC_FEATURES

Weights = dict[str, Any]

BASELINES = SCORE_FEATURES  # a generator's score is both its ranking and a feature
TRAINED = {
    "candidate_scores": SCORE_FEATURES,
    "word_embeddings": (*SCORE_FEATURES, *SEMANTIC_FEATURES),
    "alignment": (*SCORE_FEATURES, *SEMANTIC_FEATURES, "surface_similarity"),
}

_ALIGNMENT_BATCH = 20_000


def with_surface_similarity(rows: pa.Table, model: Weights, language: str) -> pa.Table:
    weights = np.array([model["weights"][name] for name in FEATURES])

    def scores() -> Iterator[Array]:
        for batch in rows.select(["short", "long"]).to_batches(_ALIGNMENT_BATCH):
            forms = batch["short"].to_pylist(), batch["long"].to_pylist()
            yield best_scores(enumerate_alignments(*forms, language=language, budget=model["budget"]), weights)

    return rows.append_column("surface_similarity", [np.concatenate([np.empty(0), *scores()])])


def inputs(rows: pa.Table, names: Sequence[str]) -> Array:
    """The combiner's input matrix. The generators' scores grow with counts, so it takes them in log space."""
    columns = [rows[name].to_numpy().astype(np.float64) for name in names]
    return np.column_stack(
        [np.log1p(each) if name in BASELINES else each for name, each in zip(names, columns, strict=True)]
    )


def probabilities(rows: pa.Table, combiner: Weights) -> Array:
    logits = np.full(len(rows), combiner["bias"], np.float64)
    # Column by column, so that equal rows get exactly equal scores wherever they stand in a batch.
    for column, weight in zip(inputs(rows, list(combiner["weights"])).T, combiner["weights"].values(), strict=True):
        logits += weight * column
    return np.asarray(np.exp(-np.logaddexp(0, -logits)))
