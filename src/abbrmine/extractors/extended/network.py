"""A network with one hidden layer scores each span. A softmax over a site's spans, and "none", gives its confidence."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from abbrmine.jit import Array, kernel
from abbrmine.storage.files import StrPath, read_json, write_json

SHIPPED = Path(__file__).parent.parent / "weights" / "extended.json"
GENERATOR = SHIPPED.with_name("generator.json")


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


@kernel
def choose(spans: Array, features: Array, sites: int, hidden: Array, output: Array) -> tuple[Array, Array]:
    """Return the number of each site's best span, or -1, and its probability."""
    best, scores, totals = np.full(sites, -1), np.zeros(sites), np.ones(sites)
    units = np.empty(hidden.shape[1], np.float32)
    for span in range(len(spans)):
        units.fill(0)
        for feature in range(len(hidden)):
            value = features[span, feature] if feature < features.shape[1] else np.float32(1)
            if value != 0:  # most are
                for unit in range(len(units)):
                    units[unit] += value * hidden[feature, unit]
        logit = output[-1]
        for unit in range(len(units)):
            logit += max(units[unit], np.float32(0)) * output[unit]
        site, odds = spans[span, 0], np.exp(min(np.float64(logit), 500.0))
        totals[site] += odds
        if odds > scores[site]:
            best[site], scores[site] = span, odds
    return best, scores / totals
