"""A meaning's profile: the terms that stand around it, and how well a context matches them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from abbrmine.compute.jit import Array
from abbrmine.senses.contexts import REACH, Rows, stacked
from abbrmine.senses.terms import phrase_terms
from abbrmine.storage.files import StrPath
from abbrmine.storage.partitions import aggregate
from abbrmine.storage.schemas import TERM_COUNTS
from abbrmine.storage.tables import read_batches

MAX_TERMS = 600  # of a profile
_GROWTH = 4  # of the counts that are held, before they are summed again
_LONG_FORM_WEIGHT = 0.4  # against one document's context


class TermCounts(NamedTuple):
    """Of a whole corpus, in the order of the terms."""

    terms: Array
    counts: Array
    total: int

    @classmethod
    def read(cls, paths: Sequence[StrPath]) -> "TermCounts":
        def summed(tables: list[pa.Table]) -> pa.Table:
            return aggregate(pa.concat_tables(tables), ["term"], count="sum").select(TERM_COUNTS.names)

        held = [TERM_COUNTS.empty_table()]
        for batch in read_batches(paths, TERM_COUNTS):
            held.append(batch)
            if sum(map(len, held)) > _GROWTH * len(held[0]):
                held = [summed(held)]
        terms, counts = (column.to_numpy() for column in summed(held).sort_by("term").columns)
        return cls(terms, counts, int(counts.sum()))

    def of(self, terms: Array) -> Array:
        if not len(self.terms):
            return np.zeros(len(terms), np.int64)
        places = np.searchsorted(self.terms, terms).clip(max=len(self.terms) - 1)
        return np.where(self.terms[places] == terms, self.counts[places], 0)

    def rarity(self, terms: Array) -> Array:
        """The inverse document frequency, with contexts for documents, so that it serves for one long text too."""
        return np.log1p((self.total + 1) / (2 * REACH) / np.maximum(self.of(terms), 1))

    def weighed(self, rows: Rows) -> Rows:
        """TF-IDF, of unit length."""
        return rows.times(self.rarity(rows.term)).unit()


def long_form_rows(spellings: Sequence[Sequence[str]]) -> Rows:
    """For each meaning, the terms of its spellings."""
    return Rows.of_terms([sorted({term for each in variants for term in phrase_terms(each)}) for variants in spellings])


def make_profiles(contexts: Rows, longs: Rows, counts: TermCounts) -> Rows:
    """From each meaning's summed `weighed` contexts, and its long form.

    A term's rarity is folded in once more, relative to the profile's other terms. A context then needs no counts of its
    own to be compared, and its match is about a cosine.
    """
    longs, contexts = counts.weighed(longs), contexts.without(longs)  # a use to be resolved seldom has its long form
    weights = _LONG_FORM_WEIGHT * np.maximum(contexts.lengths(), 1)
    profiles = stacked([contexts, longs.times(weights[longs.row])]).heaviest(MAX_TERMS).unit()
    rarity = counts.rarity(profiles.term)
    usual = np.bincount(profiles.row, rarity, profiles.size) / np.maximum(np.diff(profiles.offsets()), 1)
    return profiles.times(rarity / usual[profiles.row])


class Profiles:
    """Several meanings' profiles, by term."""

    def __init__(self, rows: Rows) -> None:
        self._cells = rows.where(np.argsort(rows.term, kind="stable"))

    def matches(self, contexts: Rows) -> Array:
        """The product of each context with each profile."""
        cells = self._cells
        low, high = cells.term.searchsorted(contexts.term), cells.term.searchsorted(contexts.term, "right")
        hits = np.repeat(np.arange(len(low)), high - low)
        places = np.arange(len(hits)) + np.repeat(low - (np.cumsum(high - low) - (high - low)), high - low)
        products = contexts.weight[hits] * cells.weight[places]
        pairs = contexts.row[hits].astype(np.int64) * cells.size + cells.row[places]
        return np.bincount(pairs, products, contexts.size * cells.size).reshape(contexts.size, cells.size)
