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
# A passage counts if its runs hold this share of its words, which no passage of the seven corpora reaches...
_LEAST_SHARE = 0.2
# ...and, since "the US EPA IRIS database" is ordinary, if they are many words or nearly all is in capitals.
_MANY_WORDS, _NEARLY_ALL = 10, 0.7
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
    counts = (running >= _LEAST_SHARE * sizes) & ((running >= _MANY_WORDS) | (capitals >= _NEARLY_ALL * sizes))
    seeds = places[in_run & counts[passage]]
    low = np.maximum(places - _REACH_WORDS, passages[passage])
    high = np.minimum(places + _REACH_WORDS + 1, passages[passage + 1])
    return places[several_letters & (np.searchsorted(seeds, low) < np.searchsorted(seeds, high))]
