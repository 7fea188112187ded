"""A block as the searches for long forms see it: words, their letters, and how each is joined to the one before."""

from functools import cache
from typing import NamedTuple

import numpy as np
import regex

from abbrmine.compute.jit import Array, kernel
from abbrmine.text.blocks import Block
from abbrmine.text.characters import base_letter, code_points, map_characters
from abbrmine.text.scripts import is_unspaced

MAX_LETTERS = 10  # of a short form
INITIALS = 0x110000  # code points
MAX_COMPOUND_LETTERS = 6

# Joins, from the tightest. A phrase crosses any but a BREAK.
SPACE, HYPHEN, APOSTROPHE, PAUSE, BREAK = range(5)
# Kinds of word. A COMPOUND is in Han or katakana, whose words are abbreviated by picking characters.
LOWER, CAPITALISED, SHORT_FORM, COMPOUND, OTHER = range(5, 10)

_MARKS = {
    **dict.fromkeys("-‐‑–・", HYPHEN),
    **dict.fromkeys("'’", APOSTROPHE),
    **dict.fromkeys(",&/", PAUSE),
    "": SPACE,
}
_COMPOUND = regex.compile(r"[\p{sc=Han}\p{sc=Katakana}ー]")


class Words(NamedTuple):
    """One value for each word of the text, punctuation aside."""

    tokens: Array  # its place in the block's tokens
    ids: Array  # its place in the block's words
    kinds: Array
    joins: Array


class Letters(NamedTuple):
    """The letters and digits of the block's i-th distinct word are at `offsets[i]:offsets[i + 1]`."""

    base: Array
    upper: Array
    offsets: Array


@cache
def _is_compound(character: str) -> bool:
    return _COMPOUND.match(character) is not None


def _kind(word: str) -> int:
    if not word[:1].isalnum():
        return _MARKS.get(word, BREAK)
    if word.islower():
        return LOWER
    if is_unspaced(word[0]):
        return COMPOUND if _is_compound(word[0]) else OTHER
    capitals, size = sum(map(str.isupper, word)), sum(map(str.isalnum, word))
    if size >= 2 and len(word) <= MAX_LETTERS and 2 * capitals >= size and (capitals >= 2 or not word.isalpha()):
        return SHORT_FORM
    return CAPITALISED if word[0].isupper() else LOWER


def read_words(block: Block) -> tuple[Words, Letters]:
    points, offsets = code_points(block.words)
    base = map_characters(points, base_letter)
    kept = np.flatnonzero(base)
    letters = Letters(base[kept], map_characters(points, str.isupper)[kept] > 0, np.searchsorted(kept, offsets))
    kinds = np.fromiter(map(_kind, block.words), np.int8)[block.token_words]
    starts_line = np.fromiter(("\n" in token for token in block.types), np.bool_)[block.tokens]
    tokens = np.flatnonzero(kinds >= LOWER)
    return Words(tokens, block.token_words[tokens], kinds[tokens], _joins(kinds, starts_line)[tokens]), letters


def read_passages(block: Block, size: int) -> tuple[Words, Letters, Array, Array]:
    """Also return the bounds among the words of the documents, and of their passages.

    Long documents are cut into equal passages of at most `size` words, which keeps a search linear.
    """
    words, letters = read_words(block)
    documents = np.searchsorted(words.tokens, np.concatenate([[0], block.ends]))
    words.joins[documents[documents < len(words.joins)]] = BREAK
    cuts = [documents]
    for number in np.flatnonzero(np.diff(documents) > size):
        start, stop = documents[number : number + 2]
        cuts.append(start + np.linspace(0, stop - start, -(-(stop - start) // size) + 1).astype(np.int64))
    return words, letters, documents, np.unique(np.concatenate(cuts))


@kernel
def _joins(kinds: Array, starts_line: Array) -> Array:
    joins = np.zeros(len(kinds), np.int8)
    join, previous = BREAK, OTHER
    for at, kind in enumerate(kinds):
        if starts_line[at]:
            join = BREAK
        if kind < LOWER:
            join = kind if join == SPACE else BREAK  # two marks in a row end a phrase
        else:
            other_script = max(kind, previous) == OTHER or (kind == COMPOUND) != (previous == COMPOUND)
            joins[at] = BREAK if other_script else join
            join, previous = SPACE, kind
    return joins
