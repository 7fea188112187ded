"""Which of a short form's long forms are variants of one another, in any language.

Two words are forms of one word if they differ only in a short ending, or in one letter of a long word. That needs no
stemmer, and so no knowledge of the language. It is safe only because the phrases already share a short form.
"""

from typing import NamedTuple

import numpy as np

from abbrmine.compute.jit import Array, kernel
from abbrmine.miner.features.forms import Phrases

_MAX_ENDING = 3
_MIN_STEM = 3
_MIN_MISSPELT = 8  # letters in a word that may differ in one


class Content(NamedTuple):
    """Phrases without their small words."""

    ids: Array
    offsets: Array
    letters: Array
    bounds: Array


def content_words(phrases: Phrases) -> Content:
    kept = np.flatnonzero(~phrases.small[phrases.ids])
    return Content(phrases.ids[kept], np.searchsorted(kept, phrases.offsets), phrases.letters, phrases.bounds)


@kernel
def find_leaders(content: Content, starts: Array) -> Array:
    """Give each row the first row of its short form that it is a variant of. `starts` bounds the short forms."""
    leaders = np.arange(len(content.offsets) - 1)
    for short in range(len(starts) - 1):
        for row in range(starts[short], starts[short + 1]):
            for other in range(starts[short], row):
                if leaders[other] == other and _are_variants(content, row, other):
                    leaders[row] = other
                    break
    return leaders


@kernel
def find_nested(content: Content, starts: Array) -> Array:
    """The rows (inner, outer) of one short form where the first's words are a stretch of the second's."""
    found = [0][:0]
    for short in range(len(starts) - 1):
        for inner in range(starts[short], starts[short + 1]):
            begin, size = content.offsets[inner], content.offsets[inner + 1] - content.offsets[inner]
            for outer in range(starts[short], starts[short + 1]):
                if 0 < size < content.offsets[outer + 1] - content.offsets[outer]:
                    for at in range(content.offsets[outer], content.offsets[outer + 1] - size + 1):
                        if _same_words(content, begin, at, size):
                            found.append(inner)
                            found.append(outer)
                            break
    return np.array(found, np.int64).reshape(-1, 2)


@kernel
def _are_variants(content: Content, row: int, other: int) -> bool:
    begin, end, other_begin, other_end = (
        content.offsets[row],
        content.offsets[row + 1],
        content.offsets[other],
        content.offsets[other + 1],
    )
    if begin == end or other_begin == other_end:
        return False
    if end - begin == other_end - other_begin:
        return _same_words(content, begin, other_begin, end - begin)
    # The same letters, cut into words differently: "Hyper Text" and "HyperText".
    at, other_at = content.bounds[content.ids[begin]], content.bounds[content.ids[other_begin]]
    while True:
        while begin < end and at == content.bounds[content.ids[begin] + 1]:
            begin += 1
            at = content.bounds[content.ids[min(begin, end - 1)]]
        while other_begin < other_end and other_at == content.bounds[content.ids[other_begin] + 1]:
            other_begin += 1
            other_at = content.bounds[content.ids[min(other_begin, other_end - 1)]]
        if begin == end or other_begin == other_end:
            return bool(begin == end and other_begin == other_end)
        if content.letters[at] != content.letters[other_at]:
            return False
        at, other_at = at + 1, other_at + 1


@kernel
def _same_words(content: Content, begin: int, other_begin: int, size: int) -> bool:
    letters, bounds = content.letters, content.bounds
    for step in range(size):
        one, other = content.ids[begin + step], content.ids[other_begin + step]
        if one == other:
            continue
        at, other_at, end, other_end = bounds[one], bounds[other], bounds[one + 1], bounds[other + 1]
        while at < end and other_at < other_end and letters[at] == letters[other_at]:
            at, other_at = at + 1, other_at + 1
        stem, ending = at - bounds[one], max(end - at, other_end - other_at)
        if ending == 0 or (stem >= _MIN_STEM and ending <= min(_MAX_ENDING, stem - 1)):
            continue
        while at < end and other_at < other_end and letters[end - 1] == letters[other_end - 1]:
            end, other_end = end - 1, other_end - 1
        if not stem or max(end - at, other_end - other_at) > 1 or bounds[one + 1] - bounds[one] < _MIN_MISSPELT:
            return False
    return True
