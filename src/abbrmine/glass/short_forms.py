"""The likely short forms of each passage, for Candidate System 2."""

from typing import NamedTuple

import numpy as np

from abbrmine.compute.jit import Array
from abbrmine.pairs.words import COMPOUND, INITIALS, MAX_COMPOUND_LETTERS, SHORT_FORM, SPACE, Letters, Words

_MAX_COMPOUND_WORDS = 3


class ShortForms(NamedTuple):
    """The i-th form's occurrences, in order, are at `offsets[i]:offsets[i + 1]` in `firsts` and `lasts`."""

    keys: Array  # passage × INITIALS + first letter, rising
    offsets: Array
    firsts: Array  # an inclusive range of words
    lasts: Array


def find_short_forms(words: Words, letters: Letters, passages: Array) -> ShortForms:
    """Words that are mostly capitals, and short words in Han or katakana."""
    firsts, lasts = _occurrences(words, letters, passages)
    passage = np.searchsorted(passages, firsts, "right") - 1
    keys = passage * INITIALS + letters.base[letters.offsets[words.ids[firsts]]]
    spelling = [
        np.where(firsts + at <= lasts, words.ids[np.minimum(firsts + at, lasts)], -1)
        for at in range(_MAX_COMPOUND_WORDS)
    ]
    order = np.lexsort([firsts, *spelling, keys])
    forms = np.column_stack([keys, *spelling])[order]
    starts = np.flatnonzero(np.diff(forms, axis=0, prepend=-2).any(axis=1))
    return ShortForms(keys[order][starts], np.append(starts, len(order)), firsts[order], lasts[order])


def _occurrences(words: Words, letters: Letters, passages: Array) -> tuple[Array, Array]:
    sizes = np.diff(letters.offsets).astype(np.int32)[words.ids]
    compound = words.kinds == COMPOUND
    singles = np.flatnonzero((words.kinds == SHORT_FORM) | (compound & (sizes >= 2) & (sizes <= MAX_COMPOUND_LETTERS)))
    # The segmenter cuts up a contraction that it does not know, so a short run of such words counts too.
    continues = np.append(compound & (words.joins == SPACE), False)
    continues[passages] = False
    firsts, lasts = np.flatnonzero(continues[1:] & ~continues[:-1]), np.flatnonzero(continues[:-1] & ~continues[1:])
    totals = np.concatenate([[0], np.cumsum(sizes)])
    short = (lasts - firsts < _MAX_COMPOUND_WORDS) & (totals[lasts + 1] - totals[firsts] <= MAX_COMPOUND_LETTERS)
    return np.concatenate([singles, firsts[short]]), np.concatenate([singles, lasts[short]])
