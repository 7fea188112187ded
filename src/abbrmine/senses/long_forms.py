"""Which of a short form's meanings a document spells out."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from abbrmine.compute.jit import Array, kernel
from abbrmine.senses.choice import SURE_ENTRY
from abbrmine.senses.contexts import Content
from abbrmine.senses.entry_index import EntryIndex, key_hashes
from abbrmine.senses.shapes import reads_as_word

NO_MEANING = -1
_NO_KEY = -1
_FAR = 1 << 30


class Used(NamedTuple):
    """A row for each short form in each document of a block, in the order of the documents."""

    keys: Sequence[str]  # the distinct ones
    key: Array  # a place in `keys`
    document: Array
    mention_offsets: Array  # the row's range in `mentions`
    mentions: Array  # places among the block's terms, rising in each row


def spelled_out(index: EntryIndex, content: Content, ends: Array, used: Used) -> Array:
    """Each row's meaning, or NO_MEANING. The long form nearest to one of its mentions wins, and then the longer."""
    starts, longs = index.sequences.places(content.terms)
    documents = np.searchsorted(content.places(ends), starts, "right")
    numbers = _key_numbers(index, used.keys)[used.key]
    found, claims, rows = _in_use(
        documents, longs, used.document, numbers, index.claim_offsets, index.claim_keys, len(index.keys)
    )
    starts, sizes, meanings = starts[found], index.sizes[longs[found]], index.claim_meanings[claims]
    gaps = _gaps(used, rows, starts, sizes)
    # A letter or a word is in most documents for other reasons, and a doubtful entry may be an everyday phrase.
    is_word = np.array(list(map(reads_as_word, used.keys)), np.bool_)[used.key[rows]]
    is_spelled = (gaps == 0) | (~is_word & (index.scores[meanings] >= SURE_ENTRY))
    literals = cache(index.literals)
    for at in np.flatnonzero(is_spelled & (sizes == 1)).tolist():
        is_spelled[at] = any(content.reads(starts[at], *each) for each in literals(meanings[at]))
    order = np.lexsort([meanings, -sizes, gaps])
    order = order[is_spelled[order]]
    winners, first = np.unique(rows[order], return_index=True)
    chosen = np.full(len(used.key), NO_MEANING, np.int32)
    chosen[winners] = meanings[order[first]]
    return chosen


def _key_numbers(index: EntryIndex, keys: Sequence[str]) -> Array:
    hashes = key_hashes(keys)
    places = index.keys.searchsorted(hashes)
    return np.where(index.keys.searchsorted(hashes, "right") > places, places, _NO_KEY)


@kernel
def _in_use(
    documents: Array,
    longs: Array,
    row_documents: Array,
    row_keys: Array,
    claim_offsets: Array,
    claim_keys: Array,
    keys: int,
) -> tuple[Array, Array, Array]:
    """Each occurrence of a long form with each of its claims whose short form the document uses, and that use's row."""
    last_row = np.full(keys, -1, np.int32)
    found, claims, rows = [], [], []
    next_row = 0
    for at in range(len(longs)):
        while next_row < len(row_keys) and row_documents[next_row] <= documents[at]:
            if row_keys[next_row] != _NO_KEY:
                last_row[row_keys[next_row]] = next_row
            next_row += 1
        for claim in range(claim_offsets[longs[at]], claim_offsets[longs[at] + 1]):
            row = last_row[claim_keys[claim]]
            if row >= 0 and row_documents[row] == documents[at]:
                found.append(at)
                claims.append(claim)
                rows.append(row)
    return np.array(found, np.int64), np.array(claims, np.int64), np.array(rows, np.int64)


def _gaps(used: Used, rows: Array, starts: Array, sizes: Array) -> Array:
    """The terms between each long form and the nearest mention of its row."""
    mention_rows = np.repeat(np.arange(len(used.key)), np.diff(used.mention_offsets))
    after = np.searchsorted(mention_rows << 32 | used.mentions, rows << 32 | starts)
    behind = np.where(after > used.mention_offsets[rows], starts - used.mentions[after - 1] - 1, _FAR)
    following = used.mentions.take(after, mode="clip")
    ahead = np.where(after < used.mention_offsets[rows + 1], following - starts - sizes, _FAR)
    return np.asarray(np.maximum(np.minimum(behind, ahead), 0))
