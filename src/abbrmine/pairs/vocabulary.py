"""The words that get vectors: the most frequent of the corpus, with their case kept."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from abbrmine.compute.jit import Array
from abbrmine.storage.files import StrPath, scratch
from abbrmine.storage.partitions import aggregate, partitions
from abbrmine.storage.schemas import TOKENS, VOCABULARY
from abbrmine.storage.tables import read_batches, read_table, write_tables
from abbrmine.text.blocks import read_blocks


def build_vocabulary(tokens: Sequence[StrPath], output: StrPath, *, min_count: int, max_words: int) -> None:
    rows = sum(len(row["word_counts"][0]) for row in read_batches(tokens, TOKENS, ["word_counts"]))
    kept = VOCABULARY.empty_table()
    with scratch(output) as folder:
        for part in partitions(_block_counts(tokens), by=["word"], rows=rows, folder=folder):
            totals = aggregate(part, ["word"], count="sum", documents="sum").filter(pc.field("count") >= min_count)
            kept = pa.concat_tables([kept, totals.select(VOCABULARY.names)])
            if len(kept) > 2 * max_words:
                kept = _most_frequent(kept, max_words)
    write_tables(output, VOCABULARY, [_most_frequent(kept, max_words)])


def _most_frequent(words: pa.Table, limit: int) -> pa.Table:
    return words.sort_by([("count", "descending"), ("word", "ascending")]).slice(0, limit)


def _block_counts(tokens: Sequence[StrPath]) -> Iterator[pa.Table]:
    for row in read_batches(tokens, TOKENS, ["words", "word_counts", "word_documents"]):
        counts = pa.table([column[0].values for column in row.columns], names=VOCABULARY.names)
        yield counts.filter(pc.match_substring_regex(counts["word"], r"[\pL\pN]"))


def read_word_ids(vocabulary: StrPath) -> dict[str, int]:
    """Map each word to its row in the vocabulary and in the vector files."""
    words = read_table(vocabulary, VOCABULARY, ["word"])["word"].to_pylist()
    return {word: row for row, word in enumerate(words)}


def vocabulary_documents(tokens: Sequence[StrPath], vocabulary: StrPath) -> Iterator[tuple[Array, Array]]:
    """For each block, yield the vocabulary rows of its known words, and where each document ends among them."""
    ids = read_word_ids(vocabulary)
    for block in read_blocks(tokens):
        rows = np.fromiter((ids.get(word, -1) for word in block.words), np.int32)[block.token_words]
        known = np.flatnonzero(rows >= 0)
        yield rows[known], np.searchsorted(known, block.ends)
