"""The mentions of short forms in tokenised text: of those that are known, and of all that look like one."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from abbrmine.compute.jit import Array
from abbrmine.senses.sequences import Sequences
from abbrmine.senses.shapes import MAX_LETTERS, is_common, is_ordinary, is_shaped
from abbrmine.senses.terms import phrase_words
from abbrmine.text.blocks import Block
from abbrmine.text.forms import family, singular

# How a mention stands.
PLAIN, IN_CODE, SHOUTED, INITIALS = range(4)
SOME_PROSE = 0.25  # of an abbreviation's mentions, or more, are PLAIN

_CODE_BEFORE, _CODE_AFTER = frozenset("$%@\\=`<#&~{"), frozenset("=`[>{}")  # with no space between
_STOPS = frozenset(".,;:)")
_MAX_INITIALS = 3
_MIN_HEADING = 7  # letters of a word that stands alone on its line, as SYNOPSIS does


class ShortForms:
    """Known short forms, by the key that a form shares with its plural and its dotted spelling."""

    def __init__(self, shorts: Iterable[str]) -> None:
        self.singles: set[str] = set()
        self.phrases: dict[str, dict[tuple[str, ...], str]] = {}  # those of several tokens, by their first
        for short in shorts:
            key, tokens = family(short), (short,) if short.isalnum() and short.isascii() else phrase_words(short)
            if len(tokens) == 1 or (key.isalnum() and key.isupper()):  # U.S is also written US
                self.singles.add(key)
            if len(tokens) > 1:
                plural = [(*tokens[:-1], f"{tokens[-1]}s")] if short[-1].isupper() else []
                self.phrases.setdefault(tokens[0], {}).update(dict.fromkeys([tokens, *plural], key))


class Mentions(NamedTuple):
    """In the order of the text."""

    keys: list[str]  # the distinct ones
    key: Array  # for each mention, its place in `keys`
    first: Array  # its range of tokens
    stop: Array
    standing: Array


def find_mentions(block: Block, known: Iterable[ShortForms], language: str | None) -> Mentions:
    """Where forms overlap, the first and longest wins. A spelling in other capitals, as WoL, mentions WOL."""
    known = list(known)
    numbers: dict[str, int] = {}

    def number_of(word: str) -> int:
        key = family(word)
        if not any(key in each.singles for each in known):
            if word.islower() or not is_shaped(key):
                return -1
            key = key.upper()
        return numbers.setdefault(key, len(numbers))

    # Most words are plainly none: they are not known, and have no dot and no capital after their first letter.
    listed = set[str]().union(*(each.singles.intersection(block.words) for each in known))
    keys = [
        -1 if word[1:].islower() and "." not in word and word not in listed else number_of(word) for word in block.words
    ]
    key = np.array(keys, np.int32)[block.token_words]
    stop = np.arange(1, len(key) + 1, dtype=np.int32)
    phrases, reached = _phrases(block.words, known), (-1, 0)
    for start, words in Sequences(phrases).find(block.token_words):
        end = start + len(words)
        crosses = np.searchsorted(block.ends, start, "right") != np.searchsorted(block.ends, end - 1, "right")
        if not crosses and (start == reached[0] or start >= reached[1]):
            key[start], key[start + 1 : end], stop[start] = numbers.setdefault(phrases[words], len(numbers)), -1, end
            reached = start, end
    first = np.flatnonzero(key >= 0)
    return Mentions(list(numbers), key[first], first, stop[first], _standings(block, first, stop[first], language))


def _phrases(words: list[str], known: list[ShortForms]) -> dict[tuple[int, ...], str]:
    """The forms of several tokens, as numbers of the block's words."""
    numbers = {word: number for number, word in enumerate(words)}
    return {
        tuple(map(numbers.__getitem__, tokens)): key
        for each in known
        for first in (word for word in words if word in each.phrases)
        for tokens, key in each.phrases[first].items()
        if all(map(numbers.__contains__, tokens))
    }


def _standings(block: Block, first: Array, stop: Array, language: str | None) -> Array:
    """Judged by the three tokens on either side."""
    documents = np.searchsorted(block.ends, first, "right")
    low, high = np.append(0, block.ends)[documents][:, None], block.ends[documents][:, None]
    places = np.column_stack([first[:, None] + np.arange(-3, 1), stop[:, None] + np.arange(3)])
    around = np.where((low <= places) & (places < high), block.tokens[np.clip(places, 0, len(block.tokens) - 1)], -1)
    types = [*block.types, "\n"]
    return np.fromiter((_standing([types[each] for each in row], language) for row in around.tolist()), np.int8)


def _standing(tokens: list[str], language: str | None) -> int:
    *_, before, own, after, _, _ = tokens
    if own[0] == " " and before.islower() and (after in _STOPS or after.islower()):  # as most do
        return PLAIN
    touches_before, touches_after = not own[0].isspace(), not after[0].isspace()
    if touches_before and (before.strip() in _CODE_BEFORE or _is_sign_or_path(*tokens[:3])):
        return IN_CODE
    if (touches_after and after in _CODE_AFTER) or tokens[4:6] == ["(", ")"]:
        return IN_CODE
    if (_is_shouted(before, language) and "\n" not in own) or ("\n" not in after and _is_shouted(after, language)):
        return SHOUTED
    if ("\n" in own or before == "\n") and "\n" in after and _is_heading(own.strip()):
        return SHOUTED
    return INITIALS if _are_initials(tokens, language) else PLAIN


def _is_sign_or_path(third: str, second: str, before: str) -> bool:
    """As in "return -EINVAL", "self.ID" and "example.org/a/FAQ", but not in "non-EU" or "TCP/IP"."""
    if before.strip() == "-":
        return before != "-" or not (second[-1].isalnum() or second[-1] in ")-")
    return before in ("/", ".") and second.islower() and second.isalnum() and third.strip() in ("/", ".")


@lru_cache(1 << 16)
def _is_shouted(token: str, language: str | None) -> bool:
    word = token.strip()
    if not (len(word) > 1 and word.isupper() and word.isalpha()):
        return False
    return len(word) > MAX_LETTERS or (is_ordinary(word, language) and not is_common(word, language))


def _is_heading(line: str) -> bool:
    return len(line) >= _MIN_HEADING and line.isalpha() and line.isupper()


def _are_initials(tokens: list[str], language: str | None) -> bool:
    """As in "J.R.R. Tolkien", "Tolkien, J.R.R." and "Smith JA, Jones KL"."""
    own = tokens[3].strip()
    may_be = "." in own or (tokens[2].istitle() and len(own) <= _MAX_INITIALS)
    if not (may_be and own.isupper() and len(own.replace(".", "")) <= _MAX_INITIALS):
        return False
    words = [token.strip() for token in tokens]

    def is_name(at: int) -> bool:
        return words[at].istitle() and len(words[at]) > 1

    def is_initial(at: int) -> bool:
        return words[at].isupper() and len(words[at]) <= _MAX_INITIALS

    if "." in own:
        return (is_name(4) or (words[2] == "," and is_name(1))) and not is_common(family(own), language)
    follows_author = words[1] == "," and is_initial(0)
    precedes_author = words[4] == "," and (words[5] == "et" or (is_name(5) and is_initial(6)))
    return is_name(2) and (follows_author or precedes_author or words[4:6] == ["et", "al"])


def mention_spans(block: Block, first: Array, stop: Array) -> tuple[Array, Array]:
    """The characters of ranges of tokens, counted from the start of the block."""
    sizes = np.fromiter(map(len, block.types), np.int32, len(block.types))
    ends = np.cumsum(sizes[block.tokens])
    bare = np.array([len(block.types[token].lstrip()) for token in block.tokens[first].tolist()], np.int64)
    return ends[first] - bare, ends[stop - 1]


def are_plurals(block: Block, mentions: Mentions) -> Array:
    """Only an abbreviation takes a small s after its capitals."""
    words, places = np.unique(block.token_words[mentions.first], return_inverse=True)
    return np.array([singular(block.words[word]) != block.words[word] for word in words.tolist()], np.bool_)[places]
