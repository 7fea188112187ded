"""Finding known sequences of numbers in a long one: short forms among words, and long forms among terms."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from abbrmine.compute.jit import Array

Sequence = tuple[int, ...]

_MIX, _MASK = 0x9E3779B97F4A7C15, (1 << 64) - 1
_SPARE_BITS = 4  # so that one in 16 to 32 of all hashes passes for an opening


def openings_of(sequence: Sequence) -> list[int]:
    """The hash of each beginning of a sequence of numbers below 2³². The last is that of the whole."""
    return [*accumulate(sequence, _extended, initial=0)][1:]


def _extended(opening: int, value: int) -> int:
    return (opening + value + 1) * _MIX & _MASK


class SequenceIndex(NamedTuple):
    """All starts advance together, while their hash may be that of a known sequence's opening."""

    hashes: Array  # of the whole sequences, rising
    is_opening: Array  # by a hash's first bits

    @classmethod
    def of(cls, hashes: Array, openings: Array) -> "SequenceIndex":
        index = cls(hashes, np.zeros(1 << (len(openings).bit_length() + _SPARE_BITS), np.bool_))
        index.is_opening[index._first_bits(openings)] = True
        return index

    def _first_bits(self, hashes: Array) -> Array:
        return hashes >> np.uint64(64 - (len(self.is_opening) - 1).bit_length())

    def places(self, values: Array) -> tuple[Array, Array]:
        """The start of each occurrence and its place in `hashes`, in order, overlaps included."""
        starts, length = np.arange(len(values) if len(self.hashes) else 0), 0
        hashes, found = np.zeros(len(starts), np.uint64), [(starts[:0], starts[:0])]
        while len(starts):
            hashes = (hashes + values[starts + length].astype(np.uint64) + np.uint64(1)) * np.uint64(_MIX)
            kept = self.is_opening[self._first_bits(hashes)]
            starts, hashes, length = starts[kept], hashes[kept], length + 1
            nearest = self.hashes.searchsorted(hashes)
            whole, has_room = self.hashes.take(nearest, mode="clip") == hashes, starts + length < len(values)
            found.append((starts[whole], nearest[whole]))
            starts, hashes = starts[has_room], hashes[has_room]
        starts, numbers = map(np.concatenate, zip(*found, strict=True))
        order = np.argsort(starts, kind="stable")
        return starts[order], numbers[order]


class Sequences:
    """A few sequences, with their index."""

    def __init__(self, known: Iterable[Sequence]) -> None:
        sequences = list(filter(None, known))
        openings = list(map(openings_of, sequences))
        hashes = np.array([each[-1] for each in openings], np.uint64)
        self._known = [sequences[place] for place in np.argsort(hashes)]
        self._index = SequenceIndex.of(np.sort(hashes), np.array([at for each in openings for at in each], np.uint64))

    def find(self, values: Array) -> Iterator[tuple[int, Sequence]]:
        starts, numbers = self._index.places(values)
        return zip(starts.tolist(), map(self._known.__getitem__, numbers.tolist()), strict=True)
