"""The corpus, tokenised once to integer ids.

It is stored in blocks of consecutive documents. Each block numbers its own tokens, so shards need no shared
vocabulary and a job's memory does not depend on the size of its shard. A *type* is a distinct token as written, with
the white space before it; its *word* is that token in NFKC without the white space.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, pairwise

import numpy as np
import pyarrow as pa

from abbrmine.compute.jit import Array, kernel
from abbrmine.compute.small_jobs import SMALL_CHARACTERS
from abbrmine.storage.files import StrPath
from abbrmine.storage.schemas import TOKENS
from abbrmine.storage.tables import read_batches, write_tables
from abbrmine.text.keys import short_key
from abbrmine.text.numbering import number_tokens

BLOCK_CHARACTERS = 16_000_000


@dataclass(frozen=True)
class Block:
    first_document: int  # its row in the documents table
    ends: Array  # where each document ends in `tokens`
    tokens: Array  # indices into `types`
    types: list[str]
    type_words: Array  # for each type, an index into `words`
    words: list[str]

    @cached_property
    def token_words(self) -> Array:
        return self.type_words[self.tokens]

    def spans(self) -> Iterator[tuple[int, int]]:
        """Each document's range in `tokens`."""
        return pairwise([0, *self.ends.tolist()])

    def texts(self) -> Iterator[str]:
        types = [token.encode() for token in self.types]
        offsets = np.cumsum([0, *map(len, types)])
        joined, ends = _join(np.frombuffer(b"".join(types), np.uint8), offsets, self.tokens, self.ends)
        for start, stop in pairwise([0, *ends.tolist()]):
            yield str(joined.data[start:stop], "utf-8")


def _join_plainly(spelling: Array, offsets: Array, tokens: Array, ends: Array) -> tuple[Array, Array]:
    sizes = np.diff(offsets)[tokens]
    bounds = np.append(0, np.cumsum(sizes))
    return spelling[np.arange(bounds[-1]) + np.repeat(offsets[tokens] - bounds[:-1], sizes)], bounds[ends]


@kernel(plain=_join_plainly)
def _join(spelling: Array, offsets: Array, tokens: Array, ends: Array) -> tuple[Array, Array]:
    """The bytes of all the tokens, and where each document's end. The types' are `spelling`, cut at `offsets`."""
    size = 0
    for token in tokens:
        size += offsets[token + 1] - offsets[token]
    joined, bounds = np.empty(size, np.uint8), np.empty(len(ends), np.int64)
    size = 0
    for document in range(len(ends)):
        for token in tokens[ends[document - 1] if document else 0 : ends[document]]:
            for at in range(offsets[token], offsets[token + 1]):
                joined[size] = spelling[at]
                size += 1
        bounds[document] = size
    return joined, bounds


def make_block(texts: Iterable[str], language: str, first_document: int = 0) -> Block:
    ends, tokens, types = number_tokens(list(texts), language)
    words: defaultdict[str, int] = defaultdict(count().__next__)
    type_words = np.fromiter((words[short_key(token)] for token in types), np.int32)
    return Block(first_document, ends, tokens, types, type_words, list(words))


def write_blocks(documents: Iterable[tuple[int, str]], path: StrPath, *, language: str) -> None:
    """Tokenise consecutive (row, text) documents."""
    blocks = (make_block(texts, language, first) for first, texts in _gather(documents))
    write_tables(path, TOKENS, map(_to_row, blocks))


def _gather(documents: Iterable[tuple[int, str]]) -> Iterator[tuple[int, list[str]]]:
    texts: list[str] = []
    size = row = 0
    for row, text in documents:
        texts.append(text)
        size += len(text)
        if size >= BLOCK_CHARACTERS:
            yield row + 1 - len(texts), texts
            texts, size = [], 0
    if texts:
        yield row + 1 - len(texts), texts


def _to_row(block: Block) -> pa.Table:
    count_words = _count_words if len(block.tokens) > SMALL_CHARACTERS else _count_words_plainly  # without numba
    counts, documents = count_words(block.token_words, block.ends, len(block.words))
    values = {**vars(block), "word_counts": counts, "word_documents": documents}
    return pa.table({name: [values[name]] for name in TOKENS.names}, schema=TOKENS)


def _count_words_plainly(words: Array, ends: Array, size: int) -> tuple[Array, Array]:
    documents = np.zeros(size, np.int32)
    for start, end in pairwise([0, *ends.tolist()]):
        documents[words[start:end]] += 1  # a repeated index adds once
    return np.bincount(words, minlength=size).astype(np.int32), documents


@kernel(plain=_count_words_plainly)
def _count_words(words: Array, ends: Array, size: int) -> tuple[Array, Array]:
    """How often each word occurs, and in how many documents."""
    counts, documents, latest = np.zeros(size, np.int32), np.zeros(size, np.int32), np.full(size, -1, np.int32)
    for document in range(len(ends)):
        for word in words[ends[document - 1] if document else 0 : ends[document]]:
            counts[word] += 1
            documents[word] += int(latest[word] != document)
            latest[word] = document
    return counts, documents


def read_blocks(paths: Sequence[StrPath]) -> Iterator[Block]:
    for row in read_batches(paths, TOKENS, ["first_document", "ends", "tokens", "types", "type_words", "words"]):
        numbers = {name: row[name][0].values.to_numpy() for name in ("ends", "tokens", "type_words")}
        strings = {name: row[name][0].values.to_pylist() for name in ("types", "words")}
        yield Block(row["first_document"][0].as_py(), **numbers, **strings)
