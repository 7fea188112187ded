"""A text's definitions by the `extended` method."""

from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from abbrmine.extractors.definition import Definition, define
from abbrmine.extractors.extended.cues import cues_for
from abbrmine.extractors.extended.names import SCORE, implied_definitions
from abbrmine.extractors.extended.network import Network, choose
from abbrmine.extractors.extended.sites import Site, find_sites
from abbrmine.extractors.extended.spans import list_spans
from abbrmine.extractors.extended.words import Tables, code_points, read_words, tables_for
from abbrmine.jit import Array

THRESHOLD = 0.5
_BATCH = 64  # sites


def describe_sites(points: Array, sites: list[Site], tables: Tables) -> tuple[Array, Array]:
    """The (site, start, end) of each span, and its features."""
    array = np.fromiter(chain.from_iterable(sites), np.int64, 5 * len(sites)).reshape(-1, 5)
    return list_spans(points, array, *read_words(points, array, *tables), tables.classes, tables.letters)


def extended(text: str, code: str | None, network: Network, threshold: float = THRESHOLD) -> list[Definition]:
    kept = stated_definitions(text, code, network, threshold)
    taken = {found.long_span[0] for found in kept}
    for short, long in implied_definitions(text, {found.short.removesuffix("s") for found in kept}):
        if long[0] not in taken:
            kept.append(define(text, short, long, SCORE))
    return sorted(kept, key=lambda found: found.short_span)


def stated_definitions(text: str, code: str | None, network: Network, threshold: float) -> list[Definition]:
    # A short form may be joined to text on both sides, and brackets can be read either way round. The surest wins.
    kept: list[Definition] = []
    taken: set[int] = set()
    for score, short, long in sorted(_choices(text, code, network, threshold), reverse=True):
        if taken.isdisjoint((short[0], ~long[0])):
            taken |= {short[0], ~long[0]}
            kept.append(define(text, short, long, score))
    return kept


def _choices(
    text: str, code: str | None, network: Network, threshold: float
) -> Iterator[tuple[float, tuple[int, int], tuple[int, int]]]:
    pending, points = find_sites(text, cues_for(code)), None
    while sites := list(islice(pending, _BATCH)):
        points = code_points(text) if points is None else points
        spans, features = describe_sites(points, sites, tables_for(code))
        best, scores = choose(spans, features, len(sites), *network)
        for site, span, score in zip(sites, best.tolist(), scores.tolist(), strict=True):
            if score >= threshold:
                yield score, site[:2], (spans.item(span, 1), spans.item(span, 2))
