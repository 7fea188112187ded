"""How often each form of a pair occurs, and in how many documents both do.

The candidates' count features and the gold's co-occurrence filter each run this scan over their own pairs. The
gold's is `spaced`: it finds a form only in a spelling that would earn a system credit.

A shard's job maps the index and writes only what it finds, so it holds nothing of its own that grows with the corpus.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from abbrmine.compute.jit import Array, kernel
from abbrmine.storage.arrays import map_arrays, write_arrays
from abbrmine.storage.files import StrPath
from abbrmine.storage.schemas import CANDIDATES, GOLD, HITS, PROPOSALS
from abbrmine.storage.tables import read_batches, write_tables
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
    partners: Array  # their short forms, in that order
    long_offsets: Array  # each long form's range in `by_long`
    short_forms: int  # how many numbers they have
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
    offsets = np.append(np.int32(0), np.cumsum(np.bincount(longs, minlength=1), dtype=np.int32))
    by_long = _by_number(longs, offsets)
    forms = int(shorts.max(initial=0)) + 1
    return PairIndex(*short_trie, *long_trie, shorts, longs, by_long, shorts[by_long], offsets, forms, spaced)


@kernel(plain=lambda numbers, _: np.argsort(numbers, kind="stable").astype(np.int32))
def _by_number(numbers: Array, offsets: Array) -> Array:
    """The places of `numbers` in their order. `offsets` has where each number's begin."""
    places, free = np.empty(len(numbers), np.int32), offsets.copy()
    for place in range(len(numbers)):
        places[free[numbers[place]]] = place
        free[numbers[place]] += 1
    return places


def count_pairs(index: PairIndex, blocks: Iterable[Block]) -> Counts:
    return _added_up(index, (hits for block in blocks for hits in _hits(index, block)))


def count_groups(index: PairIndex, blocks: Iterable[Block], groups: Array) -> Array:
    """`groups` numbers the pairs. For each group, count the documents that hold any of its pairs."""
    counts = np.zeros(groups.max(initial=-1) + 1, np.int32)
    for block in blocks:
        (pairs, documents), _, _ = _find(index, block)
        np.add.at(counts, np.unique(documents.astype(np.int64) << 32 | groups[pairs]).astype(np.int32), 1)
    return counts


def _find(index: PairIndex, block: Block) -> tuple[tuple[Array, Array], Array, Array]:
    """Each pair with a document that holds it, and every occurrence of a short form and of a long form."""
    short_trie = Trie(index.short_prefixes, index.short_phrases)
    long_trie = Trie(index.long_prefixes, index.long_phrases)
    shorts, short_bounds = find_phrases(short_trie, document_units(block, spaced=index.spaced))
    longs, long_bounds = find_phrases(long_trie, document_units(block, long_key, spaced=index.spaced))
    return _together(shorts, short_bounds, longs, long_bounds, index), shorts, longs


@kernel
def _together(
    shorts: Array, short_bounds: Array, longs: Array, long_bounds: Array, index: PairIndex
) -> tuple[Array, Array]:
    short_last_seen = np.full(index.short_forms, -1, np.int32)
    long_is_done = np.zeros(len(index.long_offsets), np.bool_)  # in the present document
    pairs, documents = [], []
    for document in range(len(short_bounds) - 1):
        for short in shorts[short_bounds[document] : short_bounds[document + 1]]:
            short_last_seen[short] = document
        own_longs = longs[long_bounds[document] : long_bounds[document + 1]]
        for long in own_longs:
            if not long_is_done[long]:
                long_is_done[long] = True
                for at in range(index.long_offsets[long], index.long_offsets[long + 1]):
                    if short_last_seen[index.partners[at]] == document:
                        pairs.append(index.by_long[at])
                        documents.append(document)
        for long in own_longs:
            long_is_done[long] = False
    return np.array(pairs, np.int32), np.array(documents, np.int32)


def _hits(index: PairIndex, block: Block) -> Iterator[pa.Table]:
    (pairs, _), shorts, longs = _find(index, block)
    for field, found in enumerate(Counts(pairs, shorts, longs)):
        numbers, counts = np.unique(found, return_counts=True)
        yield pa.table([np.full(len(numbers), field, np.int8), numbers, counts], schema=HITS)


def _added_up(index: PairIndex, hits: Iterable[pa.Table]) -> Counts:
    """Each table has the hits of one field."""
    sizes = len(index.shorts), index.short_forms, len(index.long_offsets)
    totals = Counts(*(np.zeros(size, np.int64) for size in sizes))
    for table in filter(len, hits):
        totals[table["field"][0].as_py()][table["number"].to_numpy()] += table["count"].to_numpy()
    return Counts(totals.pair, totals.short[index.shorts], totals.long[index.longs])


def write_index(pairs: StrPath, output: StrPath, *, table: str) -> None:
    """Index the rows of a `candidates`, `proposals` or `gold` table."""

    def column(name: str) -> Iterable[list[str]]:
        return (batch[name].to_pylist() for batch in read_batches([pairs], _PAIR_TABLES[table], [name]))

    longs = (list(map(long_key, batch)) for batch in column("long"))
    write_arrays(output, index_pairs(column("short"), longs, spaced=table == "gold")._asdict())


def _read_index(path: StrPath) -> PairIndex:
    index = PairIndex(**map_arrays(path))  # type: ignore[arg-type]
    return index._replace(short_forms=int(index.short_forms), spaced=bool(index.spaced))


def count_shard(index: StrPath, tokens: Sequence[StrPath], output: StrPath) -> None:
    pairs = _read_index(index)
    write_tables(output, HITS, (hits for block in read_blocks(tokens) for hits in _hits(pairs, block)))


def sum_counts(index: StrPath, shards: Sequence[StrPath], output: StrPath) -> None:
    write_arrays(output, _added_up(_read_index(index), read_batches(shards, HITS))._asdict())


def read_counts(path: StrPath) -> Counts:
    """Mapped, so that a worker which reads them for itself loads only its own rows."""
    return Counts(**map_arrays(path))
