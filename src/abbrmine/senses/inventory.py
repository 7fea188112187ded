"""The meanings that a dictionary offers for each short form, ready to be chosen among."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from abbrmine.compute.jit import Array
from abbrmine.senses.choice import benefit_of_doubt, odds_of, probabilities
from abbrmine.senses.contexts import Rows, as_columns, from_columns
from abbrmine.senses.mentions import ShortForms
from abbrmine.senses.profiles import Profiles, long_form_rows
from abbrmine.senses.terms import phrase_terms
from abbrmine.senses.use import Alternative
from abbrmine.text.forms import family
from abbrmine.text.keys import long_key

MAX_ALTERNATIVES = 6
_CACHED = 20_000  # short forms


class Meanings(NamedTuple):
    """Of one short form."""

    longs: list[str]
    documents: Array
    unexplained: float
    profiles: Profiles
    least_odds: Array  # a profile that learned from little or no text says little against a context
    own_odds: Array
    phrases: list[tuple[int, ...]]  # each long form's terms
    examples: list[tuple[str, ...]]  # each long form, and any sentences that hold it

    def odds(self, contexts: Rows) -> Array:
        fit = np.maximum(odds_of(contexts, self.profiles), self.least_odds)
        return np.asarray(fit + self.own_odds + benefit_of_doubt(contexts, self.unexplained))


class Inventory:
    """`table` has a row for each meaning: short, long, documents, unexplained, least_odds, terms and weights.

    A mined dictionary's has `own_odds` and `sentences` too.
    """

    def __init__(
        self, table: pa.Table, source: str, *, mentioned: Iterable[str] | None = None, any_case: bool = True
    ) -> None:
        self.source, self._table, self._mentioned = source, table.combine_chunks(), mentioned
        self._any_case = any_case  # in a large inventory, MiB would find another thing's MIB
        self._rows: defaultdict[str, list[int]] = defaultdict(list)
        self._shorts: list[str] = table["short"].to_pylist()
        for row, short in enumerate(self._shorts):
            self._rows[family(short)].append(row)
        self.meanings = lru_cache(_CACHED)(self._meanings)

    @cached_property
    def known(self) -> ShortForms:
        """The forms to look for whatever their shape: all, or those `mentioned`."""
        return ShortForms(self._shorts if self._mentioned is None else self._mentioned)

    @cached_property
    def _mixed(self) -> dict[str, str]:
        """The keys in mixed case, as WoL, by their capitals."""
        return {key.upper(): key for key in self._rows if not key.isupper() and sum(map(str.isupper, key)) > 1}

    def _meanings(self, key: str) -> Meanings | None:
        spellings = (key, key.upper(), self._mixed.get(key.upper(), key)) if self._any_case else (key,)
        if not (rows := next(filter(None, map(self._rows.get, spellings)), None)):
            return None
        distinct: dict[str, int] = {}
        for row in rows:
            distinct.setdefault(long_key(self._table["long"][row].as_py()), row)
        table = self._table.take(list(distinct.values()))
        longs, profiles = table["long"].to_pylist(), Profiles(from_columns(table))
        documents, unexplained, least = (table[name].to_numpy() for name in ("documents", "unexplained", "least_odds"))
        is_mined = "sentences" in table.column_names
        own = table["own_odds"].to_numpy() if is_mined else np.zeros(len(longs))
        sentences = table["sentences"].to_pylist() if is_mined else [()] * len(longs)
        examples = [(long, *each) for long, each in zip(longs, sentences, strict=True)]
        phrases = list(map(phrase_terms, longs))
        return Meanings(longs, documents, float(unexplained.max()), profiles, least, own, phrases, examples)


def listed(
    shorts: Sequence[str], texts: Sequence[Sequence[str]], documents: Sequence[float], least_odds: float
) -> pa.Table:
    """Rows for an `Inventory`, of meanings that have no profile. The first of a meaning's `texts` is its long form."""
    return pa.table(
        {
            "short": pa.array(shorts, pa.string()),
            "long": pa.array([each[0] for each in texts], pa.string()),
            "documents": np.array(documents, np.float64),
            "unexplained": np.zeros(len(shorts)),
            "least_odds": np.full(len(shorts), least_odds),
            **as_columns(long_form_rows(texts).unit()),
        }
    )


def rank_meanings(size: int, offers: Iterable[tuple[str, Meanings, Array]]) -> Iterator[list[Alternative]]:
    """Yield the alternatives of each of `size` uses, best first. An offer is a source, its meanings and their odds.

    Each source shares out the chance that no source before it has the meaning.
    """
    left, names, columns = np.ones((size, 1)), dict[str, tuple[str, str]](), dict[str, Array]()
    for source, meanings, odds in offers:
        chances = left * probabilities(odds, meanings.documents, meanings.unexplained)
        left = left - chances.sum(axis=1, keepdims=True)
        for long, column in zip(meanings.longs, chances.T, strict=True):
            key = long_key(long).replace(" ", "")
            names.setdefault(key, (long, source))
            columns[key] = columns.get(key, 0) + column
    table, labels = np.column_stack([np.empty((size, 0)), *columns.values()]), list(names.values())
    best = np.argsort(-table, axis=1, kind="stable")[:, :MAX_ALTERNATIVES]
    for places, scores in zip(best.tolist(), np.take_along_axis(table, best, axis=1).tolist(), strict=True):
        yield [Alternative(labels[at][0], score, labels[at][1]) for at, score in zip(places, scores, strict=True)]
