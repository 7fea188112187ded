"""From a rank to a confidence.

The scorer learns what a gold lists, and so puts a rare term that is plainly defined beside a famous chance match. A
second, small model learns from judged entries which ones are right.
"""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from abbrmine.features.extended.competition import greatest
from abbrmine.features.extended.table import as_arrays
from abbrmine.jit import Array
from abbrmine.models.extended.trees import Trees, probabilities

_LEAST_RANK = 0.1  # of a pair that nothing defines; nearly all below it are chance
_LEAST_CONFIDENCE = 0.3  # of the extractor, for a pair that ranks lower


class Contenders(NamedTuple):
    """The citation forms that may become entries."""

    rows: Array
    features: dict[str, Array]


def find_contenders(rows: pa.Table, ranks: Array) -> Contenders:
    """A group of variants is cited by its best ranked form."""
    leaders = rows["leader"].to_numpy()
    order = np.lexsort([-ranks, leaders])
    cited = order[np.diff(leaders[order], prepend=-1) > 0]
    defined = rows["pooled_confidence"].to_numpy()[cited] >= _LEAST_CONFIDENCE
    cited = np.sort(cited[defined | (ranks[cited] >= _LEAST_RANK)])
    shorts = rows["short"].combine_chunks().dictionary_encode().indices.to_numpy()
    compared = {"rank": ranks, "rank_against_best": ranks / greatest(ranks, shorts)[shorts]}
    features = {name: values for name, values in as_arrays(rows.take(cited)).items() if "cosine" not in name}
    return Contenders(cited, features | {name: values[cited] for name, values in compared.items()})


def confidences(trust: Trees, contenders: Contenders) -> Array:
    return probabilities(trust, contenders.features)
