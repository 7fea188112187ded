"""Finding millions of phrases in the tokenised corpus, with a hash trie.

Phrases are compared as sequences of *units*: a run of letters and digits, one punctuation mark, or one character of
an unspaced script, where a segmenter's word boundaries are too unsure to rule a match out. In a `spaced` search a run
of white space is a unit too, so "J. S. Bach" is not "J.S. Bach". A prefix is known by its 64-bit hash alone, which
leaves about a 1% chance of one false match in the whole English Wikipedia.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple
from unicodedata import category

import numpy as np

from abbrmine.compute.jit import Array, kernel
from abbrmine.text.blocks import Block
from abbrmine.text.characters import code_points, map_characters
from abbrmine.text.keys import short_key
from abbrmine.text.scripts import is_unspaced

_SPACE, _SINGLE, _LETTER = range(3)
_BATCH = 256
_SPACE_UNIT = 0  # no other hash is 0


class Units(NamedTuple):
    """The unit hashes of several strings or documents: the i-th has `hashes[offsets[i]:offsets[i + 1]]`."""

    hashes: Array
    offsets: Array


class Trie(NamedTuple):
    """An open-addressing table of every prefix of every phrase."""

    prefixes: Array  # 0 marks a free slot
    phrases: Array  # the number of the phrase that ends at this prefix, or -1


@cache
def _kind(character: str) -> int:
    if character.isspace():
        return _SPACE
    return _LETTER if category(character)[0] in "LMN" and not is_unspaced(character) else _SINGLE


@kernel
def _extend(prefix: np.uint64, unit: np.uint64) -> np.uint64:
    value = (prefix * np.uint64(0x9E3779B97F4A7C15) + unit) * np.uint64(0xBF58476D1CE4E5B9)
    value = (value ^ (value >> np.uint64(32))) * np.uint64(0x94D049BB133111EB)
    return max(value ^ (value >> np.uint64(29)), np.uint64(1))


@kernel
def _hash_units(points: Array, kinds: Array, offsets: Array, spaced: bool) -> tuple[Array, Array]:
    hashes = np.empty(len(points), np.uint64)
    bounds = np.zeros(len(offsets), np.int64)
    size = 0
    for string in range(len(offsets) - 1):
        previous = _SPACE
        for at in range(offsets[string], offsets[string + 1]):
            if kinds[at] == _LETTER and previous == _LETTER:
                hashes[size - 1] = _extend(hashes[size - 1], np.uint64(points[at]))
            elif kinds[at] != _SPACE:
                hashes[size] = _extend(np.uint64(0), np.uint64(points[at]))
                size += 1
            elif spaced:
                hashes[size] = _SPACE_UNIT
                size += 1
            previous = kinds[at]
        bounds[string + 1] = size
    return hashes[:size].copy(), bounds


def string_units(strings: Sequence[str], *, spaced: bool = False) -> Units:
    points, offsets = code_points(strings)
    return Units(*_hash_units(points, map_characters(points, _kind), offsets, spaced))


@kernel
def _expand(words: Array, ends: Array, hashes: Array, offsets: Array) -> tuple[Array, Array]:
    size = 0
    for word in words:
        size += offsets[word + 1] - offsets[word]
    units = np.empty(size, np.uint64)
    bounds = np.zeros(len(ends) + 1, np.int64)
    size = 0
    for document in range(len(ends)):
        for word in words[ends[document - 1] if document else 0 : ends[document]]:
            for at in range(offsets[word], offsets[word + 1]):
                if hashes[at] != _SPACE_UNIT or (size and units[size - 1] != _SPACE_UNIT):
                    units[size] = hashes[at]
                    size += 1
        bounds[document + 1] = size
    return units[:size], bounds


def document_units(block: Block, fold: Callable[[str], str] | None = None, *, spaced: bool = False) -> Units:
    """The units of each document, after applying `fold` to its words."""
    if spaced:
        types = [(fold or short_key)(f"|{token}|")[1:-1] for token in block.types]  # the bars keep spaces at the ends
        return Units(*_expand(block.tokens, block.ends, *string_units(types, spaced=True)))
    words = block.words if fold is None else list(map(fold, block.words))
    return Units(*_expand(block.token_words, block.ends, *string_units(words)))


@kernel
def _home(slots: int, prefix: np.uint64) -> int:
    return int(np.int64(((prefix >> np.uint64(32)) * np.uint64(slots)) >> np.uint64(32)))


@kernel
def _slot(prefixes: Array, prefix: np.uint64) -> int:
    """The slot that holds `prefix`, or the free one where it would go."""
    slot = _home(len(prefixes), prefix)
    while prefixes[slot] != prefix and prefixes[slot] != 0:
        slot = slot + 1 if slot + 1 < len(prefixes) else 0
    return slot


@kernel
def _insert(
    prefixes: Array, phrases: Array, hashes: Array, offsets: Array, numbers: Array, count: int
) -> tuple[int, int]:
    """Return the next free number, and how many prefixes were new."""
    added = 0
    for string in range(len(numbers)):
        prefix, slot = np.uint64(0), -1
        for unit in hashes[offsets[string] : offsets[string + 1]]:
            prefix = _extend(prefix, unit)
            slot = _slot(prefixes, prefix)
            if prefixes[slot] == 0:
                prefixes[slot] = prefix
                added += 1
        if slot >= 0 and phrases[slot] < 0:
            phrases[slot] = count
            count += 1
        numbers[string] = phrases[slot] if slot >= 0 else 0
    return count, added


@kernel
def _move(prefixes: Array, phrases: Array, new_prefixes: Array, new_phrases: Array) -> None:
    for old in range(len(prefixes)):
        if prefixes[old]:
            slot = _slot(new_prefixes, prefixes[old])
            new_prefixes[slot], new_phrases[slot] = prefixes[old], phrases[old]


def _empty_trie(slots: int) -> Trie:
    return Trie(np.zeros(slots, np.uint64), np.full(slots, -1, np.int32))


def build_trie(batches: Iterable[Sequence[str]], *, spaced: bool = False) -> tuple[Trie, Array]:
    """Return the trie, and each phrase's number. Equal phrases share one; 0 is the empty phrase, which never occurs."""
    trie, count, taken, numbers = _empty_trie(16), 1, 0, [np.empty(0, np.int32)]
    for batch in batches:
        units = string_units(batch, spaced=spaced)
        needed = taken + len(units.hashes)
        if needed > 0.75 * len(trie.prefixes):
            old, trie = trie, _empty_trie(2 * needed)
            _move(*old, *trie)
            del old
        numbers.append(np.empty(len(batch), np.int32))
        count, added = _insert(*trie, *units, numbers[-1], count)
        taken += added
    return trie, np.concatenate(numbers)


@kernel
def _find(prefixes: Array, phrases: Array, hashes: Array, offsets: Array) -> tuple[Array, Array]:
    """Walk a batch of starting places down the trie together, so that their cache misses overlap."""
    found = []
    bounds = np.zeros(len(offsets), np.int64)
    places, walked = np.empty(_BATCH, np.int64), np.empty(_BATCH, np.uint64)
    home_prefixes, home_phrases = np.empty(_BATCH, np.uint64), np.empty(_BATCH, np.int32)
    for document in range(len(offsets) - 1):
        end = offsets[document + 1]
        for start in range(offsets[document], end, _BATCH):
            alive = min(_BATCH, end - start)
            for walk in range(alive):
                places[walk], walked[walk] = start + walk, 0
            while alive:
                for walk in range(alive):  # no branch here waits on memory
                    walked[walk] = _extend(walked[walk], hashes[places[walk]])
                    home = _home(len(prefixes), walked[walk])
                    home_prefixes[walk], home_phrases[walk] = prefixes[home], phrases[home]
                walks, alive = alive, 0
                for walk in range(walks):
                    stored, phrase = home_prefixes[walk], home_phrases[walk]
                    if stored != 0 and stored != walked[walk]:
                        slot = _slot(prefixes, walked[walk])
                        stored, phrase = prefixes[slot], phrases[slot]
                    if phrase >= 0:
                        found.append(phrase)
                    if stored != 0 and places[walk] + 1 < end:
                        places[alive], walked[alive] = places[walk] + 1, walked[walk]
                        alive += 1
        bounds[document + 1] = len(found)
    return np.array(found, np.int32), bounds


def find_phrases(trie: Trie, documents: Units) -> tuple[Array, Array]:
    """Return the number of every phrase occurrence, overlaps included, and each document's offsets among them."""
    return _find(*trie, *documents)
