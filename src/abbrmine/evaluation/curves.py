"""Pseudo-precision/recall curves and their areas (section 5).

The area is the sum of precision × recall gained, with equal scores as one step, up to the recall reached. Recall's
denominator is every gold pair that co-occurs, whether or not a system proposed it.
"""

from typing import NamedTuple

import numpy as np

from abbrmine.compute.jit import Array, kernel


class Ranking(NamedTuple):
    """One system's judged pairs, best first."""

    scores: Array
    labels: Array
    shorts: Array  # each pair's short form, as a number


def rank(scores: Array, labels: Array, shorts: Array) -> Ranking:
    order = np.argsort(-scores, kind="stable")
    return Ranking(scores[order].astype(np.float64), labels[order].astype(np.bool_), shorts[order].astype(np.int64))


def curve(ranking: Ranking, targets: int) -> tuple[Array, Array]:
    """Recall and pseudo-precision at the end of each step."""
    ends = np.flatnonzero(np.diff(ranking.scores, append=-np.inf))
    hits = np.cumsum(ranking.labels)[ends]
    return hits / targets, hits / (ends + 1)


def area(ranking: Ranking, targets: int) -> float:
    return summed_precision(*ranking, np.ones(ranking.shorts.max(initial=0) + 1, np.int64)) / targets


@kernel
def summed_precision(scores: Array, labels: Array, shorts: Array, copies: Array) -> float:
    """The area times its denominator, when each short form is present `copies[short]` times."""
    total = 0.0
    seen = hits = gained = 0
    for at in range(len(scores)):
        seen += copies[shorts[at]]
        gained += copies[shorts[at]] * labels[at]
        if gained and (at + 1 == len(scores) or scores[at + 1] != scores[at]):
            hits += gained
            total += gained * hits / seen
            gained = 0
    return total
