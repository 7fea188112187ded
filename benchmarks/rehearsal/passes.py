"""Endless text from a finite corpus.

The first pass is the real text. Each later one substitutes the letters of just enough rare words, short forms and
defined pairs to keep their numbers on the real corpus's curves. A pair's two forms get the same substitution, so a
definition stays a definition.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from abbrmine.compute.jit import Array
from abbrmine.extractors.schwartz_hearst import schwartz_hearst
from benchmarks.rehearsal.growth import KINDS, PAIRS, SHORT_FORMS, WORD, WORDS, Curve, is_short_form, pair_key

LETTER_CLASSES = ("aeiou", "bcdfghjklmnpqrstvwxyz")  # a letter stays in its class, so words stay pronounceable
RARITY = 2  # a unit's chance of renewal falls as this power of the documents that have it
MIN_RENEWED_WORD = 4  # letters; a shorter word would mostly turn into another real one
_WIDE = "utf-32-le"

Cipher = dict[int, int]


class Document(NamedTuple):
    """A text in runs of characters. Each run belongs to a unit: a word, or a pair that the text defines."""

    text: str
    units: Array
    lengths: Array

    def respelt(self, renewed: Array, cipher: Cipher) -> str:
        codes = np.frombuffer(self.text.encode(_WIDE), np.uint32).copy()
        table = np.array([cipher.get(code, code) for code in range(max(cipher) + 1)], np.uint32)
        changed = np.repeat(renewed[self.units], self.lengths) & (codes < len(table))
        codes[changed] = table[codes[changed]]
        return codes.tobytes().decode(_WIDE)


class Passes:
    def __init__(self, texts: Sequence[str], curves: dict[str, Curve], seed: int) -> None:
        self._curves, self._seed = curves, seed
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        self._documents = [_divide(text, numbers) for text in texts]
        self._spellings = list(numbers)
        self._kinds = np.array([KINDS.index(_kind(spelling)) for spelling in self._spellings])
        present = np.concatenate([np.unique(document.units) for document in self._documents])
        self._spread = np.bincount(present, minlength=len(numbers))

    def words_in(self, documents: int) -> set[str]:
        """The words that at least so many documents have."""
        common = (self._spread >= documents) & (self._kinds == KINDS.index(WORDS))
        return {self._spellings[unit] for unit in np.flatnonzero(common)}

    def __iter__(self) -> Iterator[str]:
        yield from (document.text for document in self._documents)
        seen: dict[str, set[str]] = {kind: set() for kind in KINDS}
        for spelling in self._spellings:
            _note(spelling, seen)
        characters = sum(len(document.text) for document in self._documents)
        for number in count(2):
            random = np.random.default_rng([self._seed, number])
            cipher = _cipher(random)
            renewed = self._renew(seen, number * characters, cipher, random)
            for at in random.permutation(len(self._documents)):
                yield self._documents[at].respelt(renewed, cipher)

    def _renew(self, seen: dict[str, set[str]], characters: int, cipher: Cipher, random: np.random.Generator) -> Array:
        """Choose units until `seen` is as large as the curves say. Pairs go first, as they bring the other two."""
        renewed = np.zeros(len(self._spellings), bool)
        order = np.argsort(random.exponential(size=len(renewed)) * self._spread**RARITY)
        for kind in (PAIRS, SHORT_FORMS, WORDS):
            wanted = self._curves[kind].at(characters)
            for unit in order[(self._kinds[order] == KINDS.index(kind)) & (self._spread[order] > 0)].tolist():
                if len(seen[kind]) >= wanted:
                    break
                if kind != WORDS or len(self._spellings[unit]) >= MIN_RENEWED_WORD:
                    renewed[unit] = True
                    _note(self._spellings[unit].translate(cipher), seen)
        return renewed


def _kind(spelling: str) -> str:
    return PAIRS if "\t" in spelling else SHORT_FORMS if is_short_form(spelling) else WORDS


def _note(spelling: str, seen: dict[str, set[str]]) -> None:
    seen[kind := _kind(spelling)].add(spelling)
    if kind == SHORT_FORMS:
        seen[WORDS].add(spelling)
    elif kind == PAIRS:
        for word in WORD.findall(spelling):
            _note(word, seen)


def _divide(text: str, numbers: defaultdict[str, int]) -> Document:
    """A run is a word and what follows it. Every use of a defined form belongs to its pair."""
    starts = np.cumsum(np.fromiter(map(len, pieces := WORD.split(text)), int))[:-1:2]
    units = np.fromiter(map(numbers.__getitem__, pieces[1::2]), np.int32)
    for short, long in dict.fromkeys((each.short, each.long) for each in schwartz_hearst(text)):
        unit = numbers[pair_key(short, long)]
        for form in (short, long):
            for use in re.finditer(rf"{re.escape(form)}(?!\w)", text):
                first, last = np.searchsorted(starts, use.span())
                if first < last and starts[first] == use.start():
                    units[first:last] = unit
    return Document(text, units, np.diff([0, *starts[1:].tolist(), len(text)]).astype(np.int32))


def _cipher(random: np.random.Generator) -> Cipher:
    before = "".join(LETTER_CLASSES)
    after = "".join("".join(random.permutation(list(letters))) for letters in LETTER_CLASSES)
    return str.maketrans(before + before.upper(), after + after.upper())
