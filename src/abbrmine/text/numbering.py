"""The tokens of many texts as numbers, without a string for each. They are those of `words.tokenise`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count, groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import regex

from abbrmine.compute.jit import Array, inlined, kernel
from abbrmine.compute.small_jobs import SMALL_CHARACTERS
from abbrmine.text.characters import code_points
from abbrmine.text.scripts import UNSPACED_RUN
from abbrmine.text.words import segment, tokenise

_BATCH_CHARACTERS = 1_000_000  # whose code points are in memory together

# A bit for each class that a character is in.
_SPACE, _WORD, _LETTER, _STARTS_RUN, _CONTINUES_RUN = (1 << bit for bit in range(5))
_CLASSES = {_SPACE: regex.compile(r"\s"), _WORD: regex.compile(r"\w"), _LETTER: regex.compile(r"\p{L}")}

_ASCII, _CODE_POINTS = 0x80, 0x110000
_THREE_BYTES, _FOUR_BYTES = 0x800, 0x10000  # the first code points that take so many in UTF-8


class Numbered(NamedTuple):
    ends: Array  # where each text ends in `tokens`
    tokens: Array  # indices into `types`
    types: list[str]  # the distinct tokens, in the order in which they first occur


def number_plainly(texts: Sequence[str], language: str) -> Numbered:
    types: defaultdict[str, int] = defaultdict(count().__next__)
    documents = [np.fromiter(map(types.__getitem__, tokenise(text, language)), np.int32) for text in texts]
    ends = np.cumsum([len(document) for document in documents], dtype=np.int32)
    return Numbered(ends, np.concatenate(documents), list(types))


def number_tokens(texts: Sequence[str], language: str) -> Numbered:
    """A little text is done before the kernels are loaded, so it goes without them."""
    if sum(map(len, texts)) <= SMALL_CHARACTERS:
        return number_plainly(texts, language)
    sizes, batches = zip(*(_tokenise_batch(batch, language) for batch in _batches(texts)), strict=True)
    encoded = pa.chunked_array(batches).dictionary_encode().chunks  # which share one dictionary
    tokens = np.concatenate([chunk.indices.to_numpy() for chunk in encoded])
    types = [token.decode(errors="surrogatepass") for token in encoded[-1].dictionary.to_pylist()]
    return Numbered(np.cumsum(np.concatenate(sizes), dtype=np.int32), tokens, types)


def _batches(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    first = size = 0
    for stop, text in enumerate(texts, 1):
        size += len(text)
        if size >= _BATCH_CHARACTERS or stop == len(texts):
            yield texts[first:stop]
            first, size = stop, 0


def _tokenise_batch(texts: Sequence[str], language: str) -> tuple[Array, pa.Array]:
    """Return the number of each text's tokens, and all the tokens in UTF-8."""
    (points, offsets), joined = code_points(texts), "".join(texts)
    classes = np.zeros(_CODE_POINTS, np.uint8)
    present = [*range(_ASCII), *np.flatnonzero(np.bincount(points[points >= _ASCII])).tolist()]
    classes[present] = [_classes_of(chr(point)) for point in present]
    classes = _look_up(classes, points)
    ends, bounds = _cut(points, classes, offsets, *_unspaced_words(joined, _find_runs(classes, offsets), language))
    buffers = [None, pa.py_buffer(_in_bytes(points, bounds)), pa.py_buffer(joined.encode(errors="surrogatepass"))]
    return np.diff(ends, prepend=0), pa.Array.from_buffers(pa.binary(), len(bounds) - 1, buffers)


@cache
def _classes_of(character: str) -> int:
    bits = sum(bit for bit, pattern in _CLASSES.items() if pattern.match(character))
    bits |= _STARTS_RUN if UNSPACED_RUN.match(character) else 0
    return bits | (_CONTINUES_RUN if UNSPACED_RUN.fullmatch(f"あ{character}") else 0)


@kernel
def _find_runs(classes: Array, offsets: Array) -> Array:
    """The text, start and stop of each match of `UNSPACED_RUN`."""
    found = [0][:0]
    for text in range(len(offsets) - 1):
        at, limit = offsets[text], offsets[text + 1]
        while at < limit:
            start = at
            at += 1
            if classes[start] & _STARTS_RUN:
                at = _skip(classes, at, limit, _CONTINUES_RUN)
                found.append(text)
                found.append(start)
                found.append(at)
    return np.array(found, np.int64).reshape(-1, 3)


def _unspaced_words(joined: str, runs: Array, language: str) -> tuple[Array, Array]:
    """Where the words of the runs start and stop."""
    lengths: list[int] = []
    for _, own in groupby(zip(*runs.T.tolist(), strict=True), itemgetter(0)):
        words = segment([joined[start:stop] for _, start, stop in own], language)
        lengths.extend(map(len, filter("\n".__ne__, words)))
    sizes, (_, starts, stops) = np.array(lengths, np.int64), runs.T
    reached, totals = np.cumsum(sizes), np.cumsum(stops - starts)  # in the runs alone
    ends = reached + (stops - totals)[np.searchsorted(totals, reached)]
    return ends - sizes, ends


@kernel
def _cut(points: Array, classes: Array, offsets: Array, starts: Array, stops: Array) -> tuple[Array, Array]:
    """Return the number of tokens up to each text's end, and the tokens' bounds. The unspaced words are given."""
    ends, bounds = np.empty(len(offsets) - 1, np.int64), np.empty(len(points) + 1, np.int32)
    bounds[0] = tokens = word = at = 0
    for text in range(len(ends)):
        while at < offsets[text + 1]:
            limit = min(offsets[text + 1], starts[word]) if word < len(starts) else offsets[text + 1]
            if at < limit:
                at = _token_end(points, classes, at, limit)
            else:
                at = stops[word]
                word += 1
            tokens += 1
            bounds[tokens] = at
        ends[text] = tokens
    return ends, bounds[: tokens + 1]


@inlined
def _token_end(points: Array, classes: Array, start: int, limit: int) -> int:
    start = _skip(classes, start, limit, _SPACE)
    if start == limit or not classes[start] & _WORD:
        return min(start + 1, limit)
    dot = start + 1  # the last one of U.S.A.
    while dot + 2 < limit and points[dot] == ord(".") and classes[dot + 1] & _LETTER and points[dot + 2] == ord("."):
        dot += 2
    if dot > start + 1:
        return dot + 1
    end = _skip(classes, start + 1, limit, _WORD)
    if end + 1 < limit and points[end] == ord("&") and classes[end + 1] & _WORD:
        return _skip(classes, end + 1, limit, _WORD)
    return end


@inlined
def _skip(classes: Array, at: int, limit: int, wanted: int) -> int:
    while at < limit and classes[at] & wanted:
        at += 1
    return at


@kernel
def _in_bytes(points: Array, bounds: Array) -> Array:
    """Offsets in characters as offsets in UTF-8."""
    offsets, total = np.zeros(len(points) + 1, np.int32), 0
    for at, point in enumerate(points):
        total += 1 + int(point >= _ASCII) + int(point >= _THREE_BYTES) + int(point >= _FOUR_BYTES)
        offsets[at + 1] = total
    return offsets[bounds]


@kernel
def _look_up(table: Array, points: Array) -> Array:
    """NumPy would first widen the indices."""
    return table[points]
