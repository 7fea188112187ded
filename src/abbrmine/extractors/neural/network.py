"""A network with one hidden layer scores each span. A softmax over a site's spans, and "none", gives its confidence."""

import math
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from abbrmine.compute.jit import Array, kernel
from abbrmine.storage.files import StrPath, read_json, write_json

DATA_FILES = ("weights/extended.json", "weights/generator.json")
SHIPPED, GENERATOR = (Path(__file__).parent / name for name in DATA_FILES)
_MAX_LOGIT = 500.0  # so that the odds stay finite
_TOGETHER = 4  # changes that `choose` adds in one step


class Network(NamedTuple):
    hidden: Array  # a row for each feature, and then the bias
    output: Array  # a weight for each hidden unit, and then the bias


def write_network(path: StrPath, network: Network) -> None:
    rows = [" ".join(f"{value:.4g}" for value in row) for row in (*network.hidden, network.output)]
    write_json(path, "extended extractor", {"hidden": rows[:-1], "output": rows[-1]})


def read_network(path: StrPath) -> Network:
    stored = read_json(path, "extended extractor")
    return Network(
        np.array([row.split() for row in stored["hidden"]], np.float32), np.array(stored["output"].split(), np.float32)
    )


@cache
def shipped_network() -> Network:
    return read_network(SHIPPED)


@cache
def generator_network() -> Network:
    """The same network trained without any list of abbreviations, so that what it finds can be scored against one."""
    return read_network(GENERATOR)


def _choose_plainly(spans: Array, features: Array, sites: int, hidden: Array, output: Array) -> tuple[Array, Array]:
    """The same sums in the same order as `choose`. A product of matrices would round differently."""
    best, scores, totals = np.full(sites, -1), np.zeros(sites), np.ones(sites)
    for site, (start, stop) in enumerate(pairwise(np.searchsorted(spans[:, 0], np.arange(sites + 1)))):
        if start == stop:
            continue
        changes = np.diff(features[start:stop], axis=0, prepend=np.float32(0))
        span, feature = np.nonzero(changes)
        steps = np.append(0, np.cumsum(-(-np.count_nonzero(changes, axis=1) // _TOGETHER)))
        terms = np.zeros((steps[-1] * _TOGETHER, hidden.shape[1]), np.float32)
        places = steps[span] * _TOGETHER + np.arange(len(span)) - np.searchsorted(span, span)
        terms[places] = changes[span, feature, None] * hidden[feature]
        sums = sum(terms[term::_TOGETHER] for term in range(_TOGETHER))
        units = np.cumsum(np.vstack([hidden[-1], sums]), axis=0)[steps[1:]]
        weighted = np.insert(np.maximum(units, 0) * output[:-1], 0, output[-1], axis=1)
        odds = [math.exp(min(logit, _MAX_LOGIT)) for logit in np.cumsum(weighted, axis=1)[:, -1].tolist()]
        totals[site] = np.cumsum([1, *odds])[-1]
        if max(odds) > 0:
            best[site], scores[site] = start + np.argmax(odds), max(odds)
    return best, scores / totals


@kernel(plain=_choose_plainly)
def choose(spans: Array, features: Array, sites: int, hidden: Array, output: Array) -> tuple[Array, Array]:
    """Return the number of each site's best span, or -1, and its probability."""
    best, scores, totals = np.full(sites, -1), np.zeros(sites), np.ones(sites)
    units = np.empty(hidden.shape[1], np.float32)
    changed, by = np.zeros(len(hidden) + 3, np.uint32), np.zeros(len(hidden) + 3, np.float32)
    for span in range(len(spans)):
        # A span differs from the site's previous one in few features, so only the changes are added, four at a time.
        kept, count = np.float32(span > 0 and spans[span, 0] == spans[span - 1, 0]), np.uint32(0)
        for unit in range(0 if kept else len(units)):
            units[unit] = hidden[-1, unit]
        for feature in range(features.shape[1]):
            change = features[span, feature] - kept * features[max(span - 1, 0), feature]
            changed[count], by[count] = feature, change
            count += np.uint32(change != 0)
        by[count] = by[count + 1] = by[count + 2] = 0
        for at in range(0, count, 4):
            a, b, c, d = changed[at], changed[at + 1], changed[at + 2], changed[at + 3]
            w, x, y, z = by[at], by[at + 1], by[at + 2], by[at + 3]
            for unit in range(len(units)):
                units[unit] += w * hidden[a, unit] + x * hidden[b, unit] + y * hidden[c, unit] + z * hidden[d, unit]
        logit = output[-1]
        for unit in range(len(units)):
            logit += max(units[unit], np.float32(0)) * output[unit]
        site, odds = spans[span, 0], math.exp(min(np.float64(logit), _MAX_LOGIT))
        totals[site] += odds
        if odds > scores[site]:
            best[site], scores[site] = span, odds
    return best, scores / totals
