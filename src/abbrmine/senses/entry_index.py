"""The entries' long forms as arrays, made once and mapped by every job that looks for uses.

A long form is known by its terms, so that endings and small words may differ. A *claim* is one short form's meaning
for one such sequence of terms.
"""

import json
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from abbrmine.compute.jit import Array
from abbrmine.compute.parallel import process_map
from abbrmine.senses.sequences import SequenceIndex, openings_of
from abbrmine.senses.terms import phrase_words, term_of
from abbrmine.storage.arrays import map_arrays, write_arrays
from abbrmine.storage.files import StrPath
from abbrmine.storage.partitions import wide_hashes
from abbrmine.storage.schemas import ENTRIES
from abbrmine.storage.tables import RowGroup, row_groups
from abbrmine.text.forms import family

# One term would match too much: any mountain for "all-mountain". So its words must stand around it as they are.
Literal = tuple[int, tuple[str, ...]]  # how many of the case-folded words come before the term, and all of them

_CLAIM = np.dtype([("sequence", np.uint64), ("key", np.uint64), ("meaning", np.int32), ("size", np.int32)])


class EntryIndex(NamedTuple):
    hashes: Array  # these two are the `SequenceIndex` of the long forms
    is_opening: Array
    sizes: Array  # each long form's number of terms
    claim_offsets: Array  # its range of claims
    claim_keys: Array  # a claim's short form, as a place in `keys`
    claim_meanings: Array  # its row of the entries
    keys: Array  # the short forms' `key_hashes`, rising
    scores: Array  # of each entry
    literal_offsets: Array  # each entry's range in `literal_text`
    literal_text: Array  # JSON

    @property
    def sequences(self) -> SequenceIndex:
        return SequenceIndex(self.hashes, self.is_opening)

    def literals(self, meaning: int) -> list[Literal]:
        text = self.literal_text[self.literal_offsets[meaning] : self.literal_offsets[meaning + 1]].tobytes()
        return [(before, tuple(words)) for before, words in json.loads(text)]


class _Part(NamedTuple):
    """Of one batch of entries."""

    claims: Array
    openings: Array
    scores: Array
    literal_sizes: Array
    literal_text: Array


def key_hashes(keys: Sequence[str]) -> Array:
    return wide_hashes(pa.table({"key": pa.array(keys, pa.string())}), ["key"])


def index_entries(entries: StrPath, output: StrPath, *, threads: int = 1) -> None:
    def read(group: RowGroup) -> _Part:
        return _part(group.read(["short", "variants", "score"]), group.rows)

    parts = [_part(ENTRIES.empty_table(), range(0)), *process_map(read, row_groups(entries, ENTRIES), threads)]
    write_arrays(output, _index(_Part(*map(np.concatenate, zip(*parts, strict=True))))._asdict())


def read_entry_index(path: StrPath) -> EntryIndex:
    return EntryIndex(**map_arrays(path))


def _part(entries: pa.Table, rows: range) -> _Part:
    keys = key_hashes(list(map(family, entries["short"].to_pylist()))).tolist()
    claims, openings, texts = [], set(), []
    for row, key, spellings in zip(rows, keys, entries["variants"].to_pylist(), strict=True):
        literals: set[Literal] = set()
        for words in map(phrase_words, spellings):
            each_term = list(map(term_of, words))
            if terms := tuple(filter(None, each_term)):
                openings.update(hashes := openings_of(terms))
                claims.append((hashes[-1], key, row, len(terms)))
            if len(terms) == 1:
                literals.add((each_term.index(terms[0]), tuple(map(str.casefold, words))))
        texts.append(json.dumps(sorted(literals)).encode() if literals else b"[]")
    sizes, text = np.array(list(map(len, texts)), np.int64), np.frombuffer(b"".join(texts), np.uint8)
    return _Part(np.array(claims, _CLAIM), np.fromiter(openings, np.uint64), entries["score"].to_numpy(), sizes, text)


def _index(whole: _Part) -> EntryIndex:
    """Of a short form's entries with the same terms, the first has the claim."""
    claims = whole.claims[np.lexsort([whole.claims[name] for name in ("meaning", "key", "sequence")])]
    is_first = np.ones(len(claims), np.bool_)
    is_first[1:] = (np.diff(claims["sequence"]) != 0) | (np.diff(claims["key"]) != 0)
    claims = claims[is_first]
    hashes, starts = np.unique(claims["sequence"], return_index=True)
    keys, claim_keys = np.unique(claims["key"], return_inverse=True)
    return EntryIndex(
        *SequenceIndex.of(hashes, whole.openings),
        sizes=claims["size"][starts],
        claim_offsets=np.append(starts, len(claims)),
        claim_keys=claim_keys.astype(np.int32),
        claim_meanings=claims["meaning"].copy(),
        keys=keys,
        scores=whole.scores,
        literal_offsets=np.append(0, np.cumsum(whole.literal_sizes)),
        literal_text=whole.literal_text,
    )
