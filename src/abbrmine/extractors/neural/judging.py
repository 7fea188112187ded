"""The kernels in sequence, compiled as one: on a short text, each call from Python costs as much as its work."""

import numpy as np

from abbrmine.compute.jit import Array, inlined, kernel
from abbrmine.extractors.neural.looks import LOOKS, describe_looks
from abbrmine.extractors.neural.network import choose
from abbrmine.extractors.neural.spans import ALIGNED, FIRST, LAST, list_spans, read_shorts
from abbrmine.extractors.neural.words import read_words

FEATURES = ALIGNED + LOOKS


@inlined
def describe(
    points: Array, sites: Array, classes: Array, letters: Array, hashes: Array, meanings: Array, sounds: Array
) -> tuple[Array, Array]:
    shorts, sizes = read_shorts(points, sites, classes, letters)
    words, counts = read_words(points, sites, classes, letters, hashes, meanings)
    spans, features = list_spans(points, sites, shorts, sizes, words, counts, classes, letters, sounds, FEATURES)
    describe_looks(points, sites, shorts, sizes, words, spans, classes, letters, sounds, features)
    return spans, features


@kernel
def judge(
    points: Array,
    sites: Array,
    classes: Array,
    letters: Array,
    hashes: Array,
    meanings: Array,
    sounds: Array,
    hidden: Array,
    output: Array,
) -> Array:
    """For each site, its best span's probability, start and end."""
    spans, features = describe(points, sites, classes, letters, hashes, meanings, sounds)
    best, scores = choose(spans, features, len(sites), hidden, output)
    verdicts = np.zeros((len(sites), 3))
    for site in range(len(sites)):
        if best[site] >= 0:
            verdicts[site, 0] = scores[site]
            verdicts[site, 1], verdicts[site, 2] = spans[best[site], FIRST], spans[best[site], LAST]
    return verdicts
