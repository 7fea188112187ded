"""A corpus's ranked dictionary. The five filters belong to evaluation, so UN and Kfz stay in."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
import pyarrow as pa

from abbrmine.glossary.evidence import find_evidence
from abbrmine.jit import Array
from abbrmine.models.systems import Weights, probabilities, with_surface_similarity
from abbrmine.storage.files import StrPath, read_json
from abbrmine.storage.schemas import CANDIDATES, DICTIONARY, FEATURES
from abbrmine.storage.tables import BATCH_ROWS, read_batches, table_writer
from abbrmine.text.counts import read_counts


def build_dictionary(
    candidates: StrPath,
    counts: StrPath,
    documents: Sequence[StrPath],
    output: StrPath,
    *,
    features: StrPath | None,
    scorer: StrPath | None,
    language: str,
    min_score: float,
) -> None:
    """Rank by the `alignment` system where the gold could train it, and by the generators' own scores elsewhere."""
    model = read_json(scorer, "scorer") if scorer else {}
    if features and "systems" in model:
        scores = _trained_scores(features, model, language)
    else:
        scores = map(_untrained_scores, read_batches([candidates], CANDIDATES, ["defined", "system_2"]))
    all_scores = np.concatenate([np.empty(0), *scores])
    entries = pa.concat_tables(_select(candidates, all_scores, read_counts(counts).pair, min_score))
    evidence = find_evidence(entries, documents, language)
    order = np.argsort(-entries["score"].to_numpy(), kind="stable")
    entries = entries.select(DICTIONARY.names[:-1]).append_column("evidence", evidence)
    with table_writer(output, DICTIONARY) as writer:
        for start in range(0, len(order), BATCH_ROWS):
            writer.write(entries.take(order[start : start + BATCH_ROWS]))


def _trained_scores(features: StrPath, model: Weights, language: str) -> Iterator[Array]:
    for batch in read_batches([features], FEATURES):
        yield probabilities(
            with_surface_similarity(batch, model["alignment_model"], language), model["systems"]["alignment"]
        )


def _untrained_scores(candidates: pa.Table) -> Array:
    """A fixed blend, squeezed into 0 to 1. One definition in parentheses is enough to reach a third."""
    strength = np.log2(1 + candidates["defined"].to_numpy()) / 2 + candidates["system_2"].to_numpy()
    return np.asarray(strength / (1 + strength))


def _select(candidates: StrPath, scores: Array, documents: Array, min_score: float) -> Iterator[pa.Table]:
    """A pair that the text defines in parentheses stays whatever its score: the gold favours famous names."""
    start = 0
    for batch in chain([CANDIDATES.empty_table()], read_batches([candidates], CANDIDATES)):
        rows = slice(start, start + len(batch))
        batch = batch.append_column("score", [scores[rows]]).append_column(
            "documents", [np.maximum(documents[rows], 1)]
        )
        yield batch.filter((scores[rows] >= min_score) | (batch["defined"].to_numpy() > 0))
        start = rows.stop
