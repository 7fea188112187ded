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

from abbrmine.compute.jit import Array
from abbrmine.storage.files import StrPath
from abbrmine.storage.schemas import TOKENS
from abbrmine.storage.tables import read_batches, write_tables
from abbrmine.text.keys import short_key
from abbrmine.text.words import tokenise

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
        types = pa.array(self.types, pa.string())
        for start, stop in self.spans():
            yield str(types.take(self.tokens[start:stop]).buffers()[2].to_pybytes(), "utf-8")


def make_block(texts: Iterable[str], language: str, first_document: int = 0) -> Block:
    types: defaultdict[str, int] = defaultdict(count().__next__)
    documents = [np.fromiter(map(types.__getitem__, tokenise(text, language)), np.int32) for text in texts]
    words: defaultdict[str, int] = defaultdict(count().__next__)
    type_words = np.fromiter((words[short_key(token)] for token in types), np.int32)
    ends = np.cumsum([len(document) for document in documents], dtype=np.int32)
    return Block(first_document, ends, np.concatenate(documents), list(types), type_words, list(words))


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
    documents = np.zeros(len(block.words), np.int32)
    for start, end in block.spans():
        documents[block.token_words[start:end]] += 1  # a repeated index adds once
    counts = np.bincount(block.token_words, minlength=len(block.words)).astype(np.int32)
    values = {**vars(block), "word_counts": counts, "word_documents": documents}
    return pa.table({name: [values[name]] for name in TOKENS.names}, schema=TOKENS)


def read_blocks(paths: Sequence[StrPath]) -> Iterator[Block]:
    for row in read_batches(paths, TOKENS, ["first_document", "ends", "tokens", "types", "type_words", "words"]):
        numbers = {name: row[name][0].values.to_numpy() for name in ("ends", "tokens", "type_words")}
        strings = {name: row[name][0].values.to_pylist() for name in ("types", "words")}
        yield Block(row["first_document"][0].as_py(), **numbers, **strings)
