"""Finding known sequences of numbers in a long one: short forms among words, and long forms among terms."""

from collections.abc import Iterable, Iterator
from itertools import accumulate

import numpy as np

from abbrmine.compute.jit import Array

Sequence = tuple[int, ...]

_MIX, _MASK = 0x9E3779B97F4A7C15, (1 << 64) - 1


class Sequences:
    """Of numbers below 2³². All starts advance together, while their hash may be that of a known sequence's opening."""

    def __init__(self, known: Iterable[Sequence]) -> None:
        self.known = list(filter(None, known))
        openings = [[*accumulate(each, _extended, initial=0)][1:] for each in self.known]
        hashes = np.array([each[-1] for each in openings], np.uint64)
        self._order, self._hashes = np.argsort(hashes), np.sort(hashes)
        every = np.array([opening for each in openings for opening in each], np.uint64)
        bits = len(every).bit_length() + 5
        self._shift, self._is_opening = np.uint64(64 - bits), np.zeros(1 << bits, np.bool_)
        self._is_opening[every >> self._shift] = True

    def places(self, values: Array) -> tuple[Array, Array]:
        """The start of each occurrence and its place in `known`, in order, overlaps included."""
        starts, length = np.arange(len(values) if self.known else 0), 0
        hashes, found = np.zeros(len(starts), np.uint64), [(starts[:0], starts[:0])]
        while len(starts):
            hashes = (hashes + values[starts + length].astype(np.uint64) + np.uint64(1)) * np.uint64(_MIX)
            kept = self._is_opening[hashes >> self._shift]
            starts, hashes, length = starts[kept], hashes[kept], length + 1
            nearest = self._hashes.searchsorted(hashes)
            whole, has_room = self._hashes.take(nearest, mode="clip") == hashes, starts + length < len(values)
            found.append((starts[whole], self._order[nearest[whole]]))
            starts, hashes = starts[has_room], hashes[has_room]
        starts, numbers = map(np.concatenate, zip(*found, strict=True))
        order = np.argsort(starts, kind="stable")
        return starts[order], numbers[order]

    def find(self, values: Array) -> Iterator[tuple[int, Sequence]]:
        starts, numbers = self.places(values)
        return zip(starts.tolist(), map(self.known.__getitem__, numbers.tolist()), strict=True)


def _extended(opening: int, value: int) -> int:
    return (opening + value + 1) * _MIX & _MASK
