"""Both generators over one shard: a row for each spelling of a pair in each document."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from abbrmine.compute.jit import Array
from abbrmine.extractors.schwartz_hearst import schwartz_hearst
from abbrmine.glass.system_2 import find_matches
from abbrmine.pairs.words import read_passages
from abbrmine.storage.files import StrPath
from abbrmine.storage.schemas import MENTIONS
from abbrmine.storage.tables import table_writer
from abbrmine.text.blocks import Block, read_blocks
from abbrmine.text.keys import long_key, short_key
from abbrmine.text.scripts import starts_cjk

Row = tuple[Any, ...]  # in the order of MENTIONS

DEFINED = -1  # the distance of a Schwartz–Hearst mention, so that it sorts first as evidence


def find_mentions(tokens: StrPath, output: StrPath, **settings: Any) -> None:
    with table_writer(output, MENTIONS) as writer:
        for block in read_blocks([tokens]):
            for row in block_mentions(block, **settings):
                writer.add(row)


def block_mentions(block: Block, *, passage_words: int, near_similarity: float, far_similarity: float) -> Iterator[Row]:
    words, letters, bounds, passages = read_passages(block, passage_words)
    matches = find_matches(words, letters, passages, near=near_similarity, far=far_similarity)

    # Offsets in the text of the whole block. A token's own white space comes before its start.
    ends = np.cumsum(np.fromiter(map(len, block.types), np.int32)[block.tokens])
    sizes = np.fromiter((len(token.lstrip()) for token in block.types), np.int32)
    columns = []
    for first, last in ((matches.short_first, matches.short_last), (matches.long_first, matches.long_last)):
        opening = words.tokens[first]
        columns += [ends[opening] - sizes[block.tokens[opening]], ends[words.tokens[last]]]
    spans = np.column_stack(columns)
    order = np.searchsorted(matches.long_first, bounds)
    offset = 0
    for number, text in enumerate(block.texts()):
        document = block.first_document + number
        for found in schwartz_hearst(text):
            pair = short_key(found.short), long_key(found.long), found.long
            yield *pair, 1, 0, DEFINED, 0.0, document, *found.short_span, *found.long_span
        here = slice(order[number], order[number + 1])
        yield from _once_each(text, document, spans[here] - offset, matches.distance[here], matches.similarity[here])
        offset += len(text)


def _once_each(text: str, document: int, spans: Array, distances: Array, similarities: Array) -> Iterator[Row]:
    """A pair counts once in a document, with its closest mention and its best similarity."""
    rows: dict[tuple[str, str], list[Any]] = {}
    order = np.argsort(distances, kind="stable")
    columns = spans[order].tolist(), distances[order].tolist(), similarities[order].tolist()
    for span, distance, similarity in zip(*columns, strict=True):
        long = text[span[2] : span[3]]
        pair = short_key(text[span[0] : span[1]]), long_key(long)
        if row := rows.get(pair):
            row[6] = max(row[6], similarity)
        elif pair[0].casefold() not in pair[1].split() and not (starts_cjk(pair[0]) and pair[0] in pair[1]):
            rows[pair] = [*pair, " ".join(long.split()), 0, 1, distance, similarity, document, *span]
    return map(tuple, rows.values())
