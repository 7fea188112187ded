"""Strings as flat arrays of code points, for compiled kernels."""

from collections.abc import Callable, Sequence
from functools import cache
from unicodedata import normalize

import numpy as np

from abbrmine.compute.jit import Array


def code_points(strings: Sequence[str]) -> tuple[Array, Array]:
    """Return the characters of all `strings`, and the offsets at which each starts and the last ends."""
    offsets = np.zeros(len(strings) + 1, np.int64)
    np.cumsum(np.fromiter(map(len, strings), np.int64, len(strings)), out=offsets[1:])
    return np.frombuffer("".join(strings).encode("utf-32-le", "surrogatepass"), np.int32), offsets


def map_characters(points: Array, function: Callable[[str], int]) -> Array:
    """Apply `function` to every character, calling it once for each distinct one."""
    table = np.bincount(points).astype(np.int32)
    present = np.flatnonzero(table)
    table[present] = [function(chr(point)) for point in present.tolist()]
    return table[points]


@cache
def base_letter(character: str) -> int:
    """The code point that a letter or digit matches as, without case or accent (É is e); 0 for anything else."""
    if not character.isalnum():
        return 0
    folded = character.casefold()[0]
    return ord(normalize("NFD", folded)[0] if folded < "\u0530" else folded)  # kana and Hangul stay whole
