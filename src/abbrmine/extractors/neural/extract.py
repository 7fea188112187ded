"""A text's definitions by the `extended` method."""

from collections.abc import Iterator
from itertools import chain, islice
from operator import attrgetter

import numpy as np

from abbrmine.compute.jit import Array
from abbrmine.extractors.definition import Definition, define
from abbrmine.extractors.neural.cues import Cues, cues_for
from abbrmine.extractors.neural.joints import Site
from abbrmine.extractors.neural.judging import describe, judge
from abbrmine.extractors.neural.names import SCORE, implied_definitions
from abbrmine.extractors.neural.network import Network
from abbrmine.extractors.neural.sites import find_sites
from abbrmine.extractors.neural.trimming import without_generic_noun
from abbrmine.extractors.neural.words import Tables, code_points, tables_for
from abbrmine.text.forms import singular

THRESHOLD = 0.45  # F1 is highest at about half its own value
_BY_PLACE = attrgetter("short_span")
_BATCH = 64  # sites


def _as_array(sites: list[Site]) -> Array:
    return np.fromiter(chain.from_iterable(sites), np.int64, 5 * len(sites)).reshape(-1, 5)


def describe_sites(points: Array, sites: list[Site], tables: Tables) -> tuple[Array, Array]:
    """The spans, whose rows start with (site, start, end), and their features."""
    return describe(points, _as_array(sites), *tables)


def extended(text: str, code: str | None, network: Network, threshold: float = THRESHOLD) -> list[Definition]:
    kept = stated_definitions(text, code, network, threshold)
    if implied := list(implied_definitions(text, {singular(found.short) for found in kept})):
        taken = {found.long_span[0] for found in kept}
        kept += [define(text, short, long, SCORE) for short, long in implied if long[0] not in taken]
    return sorted(kept, key=_BY_PLACE)


def stated_definitions(
    text: str, code: str | None, network: Network, threshold: float, cues: Cues | None = None
) -> list[Definition]:
    # A short form may be joined to text on both sides, and brackets can be read either way round. The surest wins.
    kept: list[Definition] = []
    shorts, longs = set(), set()
    for score, short, long in sorted(_choices(text, code, network, threshold, cues or cues_for(code)), reverse=True):
        # Long forms may share their start if one holds the other's definition: "oxytocin (OT) receptor (OTR)".
        place = long[0], text.count("(", *long)
        if short[0] not in shorts and place not in longs:
            shorts.add(short[0])
            longs.add(place)
            kept.append(define(text, short, without_generic_noun(text, code, short, long), score))
    return kept


def _choices(
    text: str, code: str | None, network: Network, threshold: float, cues: Cues
) -> Iterator[tuple[float, tuple[int, int], tuple[int, int]]]:
    pending, points = find_sites(text, cues), None
    while sites := list(islice(pending, _BATCH)):
        points = code_points(text) if points is None else points
        verdicts = judge(points, _as_array(sites), *tables_for(code), *network)
        for site, (score, start, end) in zip(sites, verdicts.tolist(), strict=True):
            if score >= threshold:
                yield score, site[:2], (int(start), int(end))
