"""Intervals and the permutation test. A short form's pairs are not independent, so both treat it as one unit."""

import numpy as np

from abbrmine.evaluation.curves import Ranking, rank, summed_precision
from abbrmine.jit import Array


def interval(ranking: Ranking, targets: Array, *, samples: int, seed: int) -> tuple[float, float]:
    """The area's 95% bootstrap interval. `targets` holds each short form's number of co-occurring gold pairs."""
    random = np.random.default_rng(seed)
    areas = []
    for _ in range(samples):
        copies = np.bincount(random.integers(len(targets), size=len(targets)), minlength=len(targets))
        if denominator := copies @ targets:
            areas.append(summed_precision(*ranking, copies) / denominator)
    low, high = np.quantile(areas, [0.025, 0.975]) if areas else (np.nan, np.nan)
    return float(low), float(high)


def p_value(system: Ranking, other: Ranking, *, shorts: int, samples: int, seed: int) -> float:
    """How often `system` leads by as much when the two swap the pairs of random short forms. One-sided."""
    both = rank(
        np.concatenate([_places(system), _places(other)]),
        np.concatenate([system.labels, other.labels]),
        np.concatenate([system.shorts, other.shorts + shorts]),
    )

    def lead(kept: Array) -> float:
        mine = np.concatenate([kept, 1 - kept])
        return summed_precision(*both, mine) - summed_precision(*both, 1 - mine)

    random = np.random.default_rng(seed)
    observed = lead(np.ones(shorts, np.int64))
    as_large = sum(lead(random.integers(2, size=shorts)) >= observed - 1e-9 for _ in range(samples))
    return (1 + as_large) / (1 + samples)


def _places(ranking: Ranking) -> Array:
    """Scores of different systems are not comparable; places from the top are. Ties share their mean place."""
    ascending = -ranking.scores
    return -(np.searchsorted(ascending, ascending, "left") + np.searchsorted(ascending, ascending, "right")) / 2
