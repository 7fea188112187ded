"""Text set in capitals, where a word's case is no sign that it is a short form.

Such text is known by runs of words in capitals with only spaces between. Short forms seldom stand so: a list of them
has commas or lines, and a glossary has long forms. Markup or names in small letters do not hide the runs.
"""

from collections.abc import Callable

import numpy as np

from abbrmine.compute.jit import Array
from abbrmine.pairs.words import APOSTROPHE, Words
from abbrmine.text.blocks import Block

_RUN_WORDS = 3
# A passage counts if its runs hold this share of its words, or this many. None in the seven corpora reaches either.
_ENOUGH_SHARE, _ENOUGH_WORDS = 0.2, 300
# "The US EPA IRIS database" is ordinary, so runs of fewer words count only if this share of the passage is in capitals.
_FEW_WORDS, _MOSTLY = 10, 2 / 3
_REACH_WORDS = 20  # from a run, within which other words in capitals belong to the same stretch


def find_shouted(block: Block, words: Words, passages: Array) -> Array:
    """The places of the words whose capitals say nothing. One with digits or dots, as MP3 or U.S., has more to show."""

    def where(test: Callable[[str], bool]) -> Array:
        return np.asarray(np.fromiter(map(test, block.words), np.bool_, len(block.words))[words.ids])

    places = np.flatnonzero(where(lambda word: word.isupper() and word.isalpha()))
    passage, sizes = np.searchsorted(passages, places, "right") - 1, np.diff(passages)
    continues = (np.diff(places, prepend=places[:1]) == 1) & (words.joins[places] <= APOSTROPHE)
    runs = np.cumsum(~continues)
    several_letters = where(lambda word: len(word) > 1)[places]  # "A B C" may stand in a run, but does not make one
    in_run = np.bincount(runs, several_letters)[runs] >= _RUN_WORDS
    running, capitals = (np.bincount(each, minlength=len(sizes)) for each in (passage[in_run], passage))
    counts = running >= np.minimum(_ENOUGH_SHARE * sizes, _ENOUGH_WORDS)
    counts &= (running >= _FEW_WORDS) | (capitals >= _MOSTLY * sizes)
    seeds = places[in_run & counts[passage]]
    low = np.maximum(places - _REACH_WORDS, passages[passage])
    high = np.minimum(places + _REACH_WORDS + 1, passages[passage + 1])
    return places[several_letters & (np.searchsorted(seeds, low) < np.searchsorted(seeds, high))]
