"""Intervals and the permutation test. A short form's pairs are not independent, so both treat it as one unit."""

from collections.abc import Callable, Iterator
from itertools import chain

import numpy as np

from abbrmine.compute.jit import Array
from abbrmine.compute.parallel import Result, thread_map
from abbrmine.evaluation.curves import Ranking, rank, summed_precision

_BATCH_NUMBERS = 250_000  # random numbers that a thread takes at a time


def interval(ranking: Ranking, targets: Array, *, samples: int, seed: int, threads: int = 1) -> tuple[float, float]:
    """The area's 95% bootstrap interval. `targets` holds each short form's number of co-occurring gold pairs."""

    def area(drawn: Array) -> float | None:
        copies = np.bincount(drawn, minlength=len(targets))
        denominator = int(copies @ targets)
        return summed_precision(*ranking, copies) / denominator if denominator else None

    found = _resample(area, len(targets), len(targets), samples=samples, seed=seed, threads=threads)
    areas = [each for each in found if each is not None]
    low, high = np.quantile(areas, [0.025, 0.975]) if areas else (np.nan, np.nan)
    return float(low), float(high)


def p_value(system: Ranking, other: Ranking, *, shorts: int, samples: int, seed: int, threads: int = 1) -> float:
    """How often `system` leads by as much when the two swap the pairs of random short forms. One-sided."""
    both = rank(
        np.concatenate([_places(system), _places(other)]),
        np.concatenate([system.labels, other.labels]),
        np.concatenate([system.shorts, other.shorts + shorts]),
    )

    def lead(kept: Array) -> float:
        mine = np.concatenate([kept, 1 - kept])
        return summed_precision(*both, mine) - summed_precision(*both, 1 - mine)

    observed = lead(np.ones(shorts, np.int64))
    leads = _resample(lead, 2, shorts, samples=samples, seed=seed, threads=threads)
    return (1 + sum(each >= observed - 1e-9 for each in leads)) / (1 + samples)


def _resample(
    statistic: Callable[[Array], Result], high: int, size: int, *, samples: int, seed: int, threads: int
) -> Iterator[Result]:
    """`statistic` of each draw of `size` numbers below `high`. One generator draws them all, whatever the threads."""
    random, step = np.random.default_rng(seed), _BATCH_NUMBERS // max(size, 1) + 1
    batches = (
        [random.integers(high, size=size) for _ in range(min(step, samples - start))]
        for start in range(0, samples, step)
    )
    return chain.from_iterable(thread_map(lambda batch: list(map(statistic, batch)), batches, threads))


def _places(ranking: Ranking) -> Array:
    """Scores of different systems are not comparable; places from the top are. Ties share their mean place."""
    ascending = -ranking.scores
    return -(np.searchsorted(ascending, ascending, "left") + np.searchsorted(ascending, ascending, "right")) / 2
