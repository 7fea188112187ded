"""A block's words with what the search needs to know of each: its place, and its part in a name."""

from typing import NamedTuple

import numpy as np

from abbrmine.compute.jit import Array, kernel
from abbrmine.languages.prose import small_words
from abbrmine.pairs.words import BREAK, CAPITALISED, COMPOUND, HYPHEN, LOWER, OTHER, SHORT_FORM, Letters, Words
from abbrmine.text.blocks import Block

_MAX_EXTENSION = 3  # words
_SLOTS_PER_WORD, _MULTIPLIER, _MIXED_BITS = 4, 0x5851F42D4C957F2D, 32  # of a hash table


class Text(NamedTuple):
    """One value for each word."""

    ids: Array
    kinds: Array
    joins: Array
    small: Array  # an article, preposition or conjunction: never the edge of a long form
    skippable: Array  # small, or so short that it may be in a language without word lists
    named: Array  # capitalised, or part of a compound
    shouted: Array  # in capitals that say nothing
    repeats: Array  # it and the next word stand together again in this passage
    name_start: Array  # the first and last word of its run of named words
    name_end: Array
    wide_end: Array  # the same across small words, as in "University of New South Wales"


def read_text(
    block: Block, words: Words, letters: Letters, passages: Array, language: str | None, shouted: Array
) -> Text:
    listed = small_words(language)
    folded = [word.lower() for word in block.words]
    is_listed = np.fromiter((word in listed for word in folded), np.bool_, len(folded))[words.ids]
    sizes = np.diff(letters.offsets).astype(np.int32)[words.ids]
    lower = (words.kinds == LOWER) & np.fromiter(map(str.isalpha, block.words), np.bool_, len(folded))[words.ids]
    opening = (words.kinds == CAPITALISED) & (words.joins == BREAK)
    small = (is_listed & (lower | opening)) | (lower & (sizes <= 2)) | (words.kinds == OTHER)
    named = np.isin(words.kinds, (CAPITALISED, SHORT_FORM, COMPOUND)) & ~small
    numbers: dict[str, int] = {}
    folded_ids = np.fromiter((numbers.setdefault(word, len(numbers)) for word in folded), np.int64, len(folded))
    skippable = small | (lower & (sizes == 3))
    repeats = _repeats(folded_ids[words.ids], passages)
    is_shouted = np.zeros(len(words.ids), np.bool_)
    is_shouted[shouted] = True
    names = _names(named, small, words.joins)
    return Text(words.ids, words.kinds, words.joins, small, skippable, named, is_shouted, repeats, *names)


@kernel
def _repeats(ids: Array, passages: Array) -> Array:
    repeats, size = np.zeros(len(ids), np.bool_), 1
    for passage in range(len(passages) - 1):
        while size < _SLOTS_PER_WORD * (passages[passage + 1] - passages[passage]):
            size *= 2
    seen = np.full(size, -1, np.int32)  # a hash table of places, in which those of earlier passages count as free
    for passage in range(len(passages) - 1):
        start = passages[passage]
        for at in range(start, passages[passage + 1] - 1):
            slot = (ids[at] * _MULTIPLIER + ids[at + 1]) * _MULTIPLIER >> _MIXED_BITS & size - 1
            while seen[slot] >= start and (ids[seen[slot]] != ids[at] or ids[seen[slot] + 1] != ids[at + 1]):
                slot = slot + 1 & size - 1
            if seen[slot] >= start:
                repeats[at] = repeats[seen[slot]] = True
            else:
                seen[slot] = at
    return repeats


@kernel
def _names(named: Array, small: Array, joins: Array) -> tuple[Array, Array, Array]:
    size = len(named)
    starts, ends, wide = np.empty(size, np.int32), np.empty(size, np.int32), np.empty(size, np.int32)
    for at in range(size):
        starts[at] = starts[at - 1] if at and named[at - 1] and named[at] and joins[at] <= HYPHEN else at
    for at in range(size - 1, -1, -1):
        ends[at] = ends[at + 1] if at + 1 < size and named[at + 1] and named[at] and joins[at + 1] <= HYPHEN else at
        after = ends[at] + 1
        while after < size and after <= ends[at] + _MAX_EXTENSION and small[after] and joins[after] < BREAK - 1:
            after += 1
        linked = after < size and named[after] and joins[after] < BREAK - 1
        wide[at] = ends[after] if linked else ends[at]
    return starts, ends, wide
