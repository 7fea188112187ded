"""The terms around mentions, as sparse rows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from abbrmine.compute.jit import Array
from abbrmine.senses.terms import NO_TERM, terms_of
from abbrmine.text.blocks import Block

REACH, WIDE_REACH = 40, 100  # terms on either side, and at most 128
_MAX_MENTIONS = 12  # of a short form in a document, whose contexts are added up
_HALF_WEIGHT = 15  # terms away


class Rows(NamedTuple):
    """A sparse matrix with a column for each term. Its cells are in order of row, and then of term."""

    size: int  # rows
    row: Array
    term: Array
    weight: Array

    @classmethod
    def summing(cls, size: int, row: Array, term: Array, weight: Array) -> "Rows":
        """From cells in any order, adding up those of one place."""
        places = _places(row, term)
        order = np.argsort(places, kind="stable")  # which is quick on runs that are in order already
        return cls.of_sorted(size, places[order], weight[order])

    @classmethod
    def of_sorted(cls, size: int, places: Array, weight: Array) -> "Rows":
        starts = np.flatnonzero(places[1:] != places[:-1]) + 1
        starts = np.concatenate([[0], starts]) if len(places) else starts
        cells, weights = places[starts], np.add.reduceat(weight, starts).astype(np.float32)
        return cls(size, (cells >> np.uint64(32)).astype(np.int32), cells.astype(np.uint32), weights)

    @classmethod
    def of_terms(cls, rows: Sequence[Sequence[int]]) -> "Rows":
        terms = np.array([term for row in rows for term in row], np.uint32)
        return cls.summing(len(rows), np.repeat(np.arange(len(rows)), list(map(len, rows))), terms, np.ones(len(terms)))

    def where(self, cells: Array) -> "Rows":
        return Rows(self.size, self.row[cells], self.term[cells], self.weight[cells])

    def without(self, other: "Rows") -> "Rows":
        """Drop the cells that `other` has too."""
        return self.where(~np.isin(_places(self.row, self.term), _places(other.row, other.term), assume_unique=True))

    def between(self, start: int, stop: int) -> "Rows":
        cells = slice(*self.row.searchsorted(np.array([start, stop], self.row.dtype)))
        return Rows(stop - start, self.row[cells] - start, self.term[cells], self.weight[cells])

    def times(self, factors: Array | float) -> "Rows":
        """One factor for all cells, or one for each."""
        return self._replace(weight=(self.weight * factors).astype(np.float32))

    def lengths(self) -> Array:
        return np.sqrt(np.bincount(self.row, self.weight**2, self.size))

    def unit(self) -> "Rows":
        return self.times(1 / np.maximum(self.lengths(), 1e-9)[self.row])

    def grouped(self, groups: Array, size: int) -> "Rows":
        """Add each row to that of its group, or drop it if that is negative."""
        kept = self.where(groups[self.row] >= 0)
        return Rows.summing(size, groups[kept.row], kept.term, kept.weight)

    def heaviest(self, most: Array | int) -> "Rows":
        """Keep at most so many cells of each row."""
        return self.where(self.are_heaviest(most))

    def are_heaviest(self, most: Array | int) -> Array:
        limits, counts = np.broadcast_to(most, self.size), np.bincount(self.row, minlength=self.size)
        crowded = np.flatnonzero((counts > limits)[self.row])
        lightness = ~self.weight[crowded].astype(np.float32).view(np.uint32)  # a positive float's bits rise with it
        order = crowded[np.argsort(_places(self.row[crowded], lightness), kind="stable")]
        rows, kept = self.row[order], np.ones(len(self.row), np.bool_)
        kept[order] = np.arange(len(rows)) - np.searchsorted(rows, rows) < limits[rows]
        return kept

    def offsets(self) -> Array:
        return np.searchsorted(self.row, np.arange(self.size + 1))


def _places(row: Array, term: Array) -> Array:
    return np.asarray(row.astype(np.uint64) << np.uint64(32) | term)


def stacked(parts: Sequence[Rows]) -> Rows:
    """The sum of matrices of one size."""
    return Rows.summing(parts[0].size, *(np.concatenate([part[at] for part in parts]) for at in (1, 2, 3)))


def spread(ranks: Array, counts: Array) -> Array:
    """Mark a few mentions, spread over their document. Each is the one of that rank among so many of its form."""
    return np.asarray(ranks % -(-counts // _MAX_MENTIONS) == 0)


class Content:
    """A block's terms, without the tokens that are none."""

    def __init__(self, block: Block) -> None:
        self._block = block
        terms = terms_of(block.words)[block.token_words]
        self.tokens = np.flatnonzero(terms)
        self._padded = np.append(terms[self.tokens], np.uint32(NO_TERM))  # so that it is never empty
        self.terms = self._padded[:-1]

    def reads(self, place: int, before: int, words: tuple[str, ...]) -> bool:
        """Whether these case-folded words start so many tokens `before` a term."""
        start = int(self.tokens[place]) - before
        found = self._block.token_words[max(start, 0) : start + len(words)].tolist()
        return tuple(self._block.words[word].casefold() for word in found) == words

    def places(self, tokens: Array) -> Array:
        """Of each token, or of the first term after it."""
        return np.searchsorted(self.tokens, tokens)

    def around(self, first: Array, stop: Array, bounds: Array, rows: Array, size: int, reach: int = REACH) -> Rows:
        """Add the terms around each range of tokens to its row, nearer ones counting more and repeats less.

        No context crosses one of the rising token `bounds`, the last of which is the end of the block.
        """
        steps = np.concatenate([np.arange(-reach, 0), np.arange(1, reach + 1)])
        weights = _HALF_WEIGHT / (_HALF_WEIGHT + np.abs(steps) - 1)
        part, limits = np.searchsorted(bounds, first, "right"), self.places(np.append(0, bounds))
        places = np.where(steps < 0, self.places(first)[:, None], self.places(stop)[:, None] - 1) + steps
        inside = (limits[part][:, None] <= places) & (places < limits[part + 1][:, None])
        # Sorting numbers is far quicker than ordering them, so each cell takes its step along in its last byte.
        cells = _places(rows[:, None], self._padded.take(places, mode="clip"))
        cells = np.sort((cells << np.uint64(8) | np.arange(len(steps), dtype=np.uint64))[inside])
        summed = Rows.of_sorted(size, cells >> np.uint64(8), weights[cells.astype(np.uint8)])
        return summed._replace(weight=np.sqrt(summed.weight))


def as_columns(rows: Rows) -> dict[str, pa.Array]:
    offsets = pa.array(rows.offsets(), pa.int32())
    return {
        "terms": pa.ListArray.from_arrays(offsets, rows.term),
        "weights": pa.ListArray.from_arrays(offsets, rows.weight.astype(np.float16)),
    }


def from_columns(table: pa.Table) -> Rows:
    terms, weights = (pc.list_flatten(table[name]).to_numpy() for name in ("terms", "weights"))
    rows = np.repeat(np.arange(len(table), dtype=np.int32), pc.list_value_length(table["terms"]).to_numpy())
    return Rows(len(table), rows, terms, weights.astype(np.float32))
