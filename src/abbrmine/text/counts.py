"""How often each form of a pair occurs, and in how many documents both do.

The candidates' count features and the gold's co-occurrence filter each run this scan over their own pairs. The
gold's is `spaced`: it finds a form only in a spelling that would earn a system credit.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from abbrmine.compute.jit import Array, kernel
from abbrmine.storage.files import StrPath, atomic
from abbrmine.storage.schemas import CANDIDATES, GOLD, PROPOSALS
from abbrmine.storage.tables import read_batches
from abbrmine.text.blocks import Block, read_blocks
from abbrmine.text.keys import long_key
from abbrmine.text.phrases import Trie, build_trie, document_units, find_phrases

_PAIR_TABLES = {"candidates": CANDIDATES, "proposals": PROPOSALS, "gold": GOLD}


class PairIndex(NamedTuple):
    short_prefixes: Array
    short_phrases: Array
    long_prefixes: Array
    long_phrases: Array
    shorts: Array  # each pair's short form, as its number in the trie
    longs: Array
    by_long: Array  # the pairs, ordered by long form
    long_offsets: Array  # each long form's range in `by_long`
    spaced: bool = False


class Counts(NamedTuple):
    """One value for each pair."""

    pair: Array  # documents that hold both forms
    short: Array  # occurrences
    long: Array


def index_pairs(
    short_batches: Iterable[Sequence[str]], long_batches: Iterable[Sequence[str]], *, spaced: bool = False
) -> PairIndex:
    """Index pairs of keys, given as two streams in the same order."""
    short_trie, shorts = build_trie(short_batches, spaced=spaced)
    long_trie, longs = build_trie(long_batches, spaced=spaced)
    offsets = np.concatenate([[0], np.cumsum(np.bincount(longs))]).astype(np.int32)
    by_long = np.argsort(longs, kind="stable").astype(np.int32)
    return PairIndex(*short_trie, *long_trie, shorts, longs, by_long, offsets, spaced)


def count_pairs(index: PairIndex, blocks: Iterable[Block], groups: Array | None = None) -> Counts:
    """With `groups`, which number the pairs, a document counts once for a group, and `pair` has a value for each."""
    groups = np.arange(len(index.shorts), dtype=np.int32) if groups is None else groups
    pairs = np.zeros(groups.max(initial=-1) + 1, np.int32)
    shorts, longs = (np.zeros(forms.max(initial=0) + 1, np.int32) for forms in (index.shorts, index.longs))
    short_trie, long_trie = (
        Trie(index.short_prefixes, index.short_phrases),
        Trie(index.long_prefixes, index.long_phrases),
    )
    for block in blocks:
        found_shorts = find_phrases(short_trie, document_units(block, spaced=index.spaced))
        found_longs = find_phrases(long_trie, document_units(block, long_key, spaced=index.spaced))
        _tally(*found_shorts, *found_longs, index, groups, pairs, shorts, longs)
    return Counts(pairs, shorts[index.shorts], longs[index.longs])


@kernel
def _tally(
    found_shorts: Array,
    short_bounds: Array,
    found_longs: Array,
    long_bounds: Array,
    index: PairIndex,
    groups: Array,
    pairs: Array,
    shorts: Array,
    longs: Array,
) -> None:
    short_last_seen = np.full(len(shorts), -1, np.int32)
    long_last_seen = np.full(len(longs), -1, np.int32)
    group_last_seen = np.full(len(pairs), -1, np.int32)
    for document in range(len(short_bounds) - 1):
        for short in found_shorts[short_bounds[document] : short_bounds[document + 1]]:
            shorts[short] += 1
            short_last_seen[short] = document
        for long in found_longs[long_bounds[document] : long_bounds[document + 1]]:
            longs[long] += 1
            if long_last_seen[long] != document:
                long_last_seen[long] = document
                for pair in index.by_long[index.long_offsets[long] : index.long_offsets[long + 1]]:
                    if short_last_seen[index.shorts[pair]] == document and group_last_seen[groups[pair]] != document:
                        group_last_seen[groups[pair]] = document
                        pairs[groups[pair]] += 1


def write_index(pairs: StrPath, output: StrPath, *, table: str) -> None:
    """Index the rows of a `candidates`, `proposals` or `gold` table."""

    def column(name: str) -> Iterable[list[str]]:
        return (batch[name].to_pylist() for batch in read_batches([pairs], _PAIR_TABLES[table], [name]))

    longs = (list(map(long_key, batch)) for batch in column("long"))
    _save(output, index_pairs(column("short"), longs, spaced=table == "gold"))


def count_shard(index: StrPath, tokens: Sequence[StrPath], output: StrPath) -> None:
    with np.load(index) as arrays:
        pairs = PairIndex(**arrays)
    _save(output, count_pairs(pairs._replace(spaced=bool(pairs.spaced)), read_blocks(tokens)))


def sum_counts(shards: Sequence[StrPath], output: StrPath) -> None:
    total = Counts(*(column.astype(np.int64) for column in read_counts(shards[0])))
    for shard in shards[1:]:
        for column, more in zip(total, read_counts(shard), strict=True):
            column += more
    _save(output, total)


def read_counts(path: StrPath) -> Counts:
    with np.load(path) as arrays:
        return Counts(**arrays)


def _save(path: StrPath, arrays: PairIndex | Counts) -> None:
    with atomic(path) as partial, partial.open("wb") as file:
        np.savez(file, **arrays._asdict())
