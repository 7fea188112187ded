"""Each rule's cost for any amount of text, from the rehearsal's measurements. `benchmarks/fit.py` writes them."""

import csv
import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from statistics import linear_regression
from typing import NamedTuple

DATA_FILES = ("costs.tsv",)
MEASUREMENTS = Path(__file__).with_name(DATA_FILES[0])
FITTED_SIZES = 3  # the largest


class Cost(NamedTuple):
    """Time and disk are of all a rule's jobs on a corpus. The rest is of its largest job."""

    serial_seconds: float
    parallel_seconds: float  # of processor time, which threads or workers divide
    memory_mb: float  # with one thread
    mapped_mb: float  # the part of it that jobs on one machine share
    worker_mb: float  # for each further thread
    disk_mb: float
    scratch_mb: float


@cache
def measurements() -> dict[str, dict[float, Cost]]:
    """By rule, and by gigabytes of text in rising order."""
    found: defaultdict[str, dict[float, Cost]] = defaultdict(dict)
    with MEASUREMENTS.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            found[row["rule"]][float(row["gigabytes"])] = Cost(*(float(row[name]) for name in Cost._fields))
    return dict(found)


def exponent(sizes: Sequence[float], values: Sequence[float]) -> float:
    """The k of a + b·sizeᵏ through the last three values, at sizes a constant factor apart. 0 if they do not rise."""
    (_, middle, large), (first, second, third) = sizes[-FITTED_SIZES:], values[-FITTED_SIZES:]
    if third <= second:
        return 0
    return math.log((third - second) / (second - first), large / middle) if second > first else math.inf


def value_at(size: float, sizes: Sequence[float], values: Sequence[float], power: float) -> float:
    """Between two measurements, the line that joins them. Past the last, the fitted a + b·size^power, from there on."""
    if size <= sizes[0]:
        return values[0]
    if size <= sizes[-1]:
        above = bisect_left(sizes, size)
        share = (size - sizes[above - 1]) / (sizes[above] - sizes[above - 1])
        return values[above - 1] + share * (values[above] - values[above - 1])

    def scaled(each: float) -> float:
        return float(each**power) if power > 0 else math.log(each)  # the power's limit

    slope = linear_regression(list(map(scaled, sizes[-FITTED_SIZES:])), values[-FITTED_SIZES:]).slope
    return values[-1] + max(slope, 0) * (scaled(size) - scaled(sizes[-1]))
