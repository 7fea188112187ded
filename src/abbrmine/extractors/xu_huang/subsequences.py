"""Longest common subsequences of an acronym and every run of words, fast enough without compiling."""

from collections.abc import Sequence

import numpy as np

from abbrmine.compute.jit import Array


def common_lengths(short: Sequence[int], words: Sequence[Sequence[int]], reach: int) -> tuple[Array, Array]:
    """Their lengths with the initials alone, and with all letters. A 0 among a word's letters is a mark or a space.

    Each table has that of `words[first:stop]` at `[first, stop]`, for runs of up to `reach` words.
    """
    places = {letter: sum(1 << at for at, other in enumerate(short) if other == letter) for letter in short}
    initials = [[each for at, each in enumerate(word) if not (at and word[at - 1])] for word in words]
    on_initials, anywhere = (
        _lengths([[places[each] for each in word if each in places] for word in spellings], len(short), reach)
        for spellings in (initials, words)
    )
    return on_initials, anywhere


def _lengths(words: list[list[int]], size: int, reach: int) -> Array:
    """One integer holds a row of the usual table: a bit is 0 where the length rises. Each letter is a mask."""
    table, ones = np.zeros((len(words) + 1, len(words) + 1), np.int64), (1 << size) - 1
    for first in range(len(words)):
        row, lengths = ones, []
        for word in words[first : first + reach]:
            for mask in word:
                row = ((row + (row & mask)) | (row & ~mask)) & ones
            lengths.append(size - row.bit_count())
        table[first, first + 1 : first + 1 + reach] = lengths
    return table
