"""When two long forms of one short form mean the same, although their words differ."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import takewhile
from unicodedata import normalize

from abbrmine.languages.prose import small_words
from abbrmine.text.spelling import WORD

_ACCENT = re.compile("[\u0300-\u036f]")
_MIN_CLIPPED = 3  # letters that are left of a word, as in Corp, unless they are capitals, as in ID
_MIN_MISSPELT = 6  # letters in a word that may have one wrong, missing or swapped
_MIN_STEM, _MAX_ENDING = 6, 5  # letters, as in Identifier and Identification
_COGNATE = 0.7  # the least likeness of a word and its translation


def content_words(long: str, language: str | None) -> list[str]:
    """Without accents or small words."""
    words = WORD.findall(_ACCENT.sub("", normalize("NFD", long)))
    return [
        word
        for word in words
        if word.isupper() or word.isdigit() or (len(word) > 1 and word.lower() not in small_words(language))
    ]


def mean_the_same(one: str, other: str, language: str | None) -> bool:
    return are_kin(content_words(one, language), content_words(other, language))


def are_kin(one: Sequence[str], other: Sequence[str]) -> bool:
    """Of two lists of `content_words`."""
    if not one or not other:
        return False
    return "".join(one).lower() == "".join(other).lower() or _match(one, other) or _are_cognates(one, other)


def _match(one: Sequence[str], other: Sequence[str]) -> bool:
    if not one or not other:
        return not one and not other
    if _is_same_word(one[0], other[0]) and _match(one[1:], other[1:]):
        return True
    # "Remote DMA" and "remote direct memory access"
    return any(
        _are_initials(short[0], long[: len(short[0])]) and _match(short[1:], long[len(short[0]) :])
        for short, long in ((one, other), (other, one))
    )


def _are_initials(capitals: str, words: Sequence[str]) -> bool:
    return len(capitals) > 1 and capitals == "".join(word[0] for word in words).upper()


def _is_same_word(one: str, other: str) -> bool:
    written, _ = sorted((one, other), key=len)
    short, long = sorted((one.lower(), other.lower()), key=len)
    if short == long or not (short + long).isalpha():
        return short == long
    if long.startswith(short):
        return len(short) >= _MIN_CLIPPED or written.isupper()
    stem = _shared_start(short, long)
    if stem >= _MIN_STEM and len(short) - stem <= _MAX_ENDING and len(short) - stem < stem / 2:
        return True
    ending = _shared_start(short[stem:][::-1], long[stem:][::-1])
    mine, theirs = short[stem : len(short) - ending], long[stem : len(long) - ending]
    return bool(stem) and len(long) >= _MIN_MISSPELT and (len(theirs) == 1 or (len(mine) == 2 and mine == theirs[::-1]))


def _shared_start(one: str, other: str) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def _are_cognates(one: Sequence[str], other: Sequence[str]) -> bool:
    """Several words differ, and each only as "Organisation" does from "Organización". Their order may differ."""
    mine, theirs = sorted(map(str.lower, one)), sorted(map(str.lower, other))
    if len(mine) != len(theirs) or sum(map(str.__ne__, mine, theirs)) < max(2, len(mine) - 1):
        return False
    return all(SequenceMatcher(None, *words).ratio() >= _COGNATE for words in zip(mine, theirs, strict=True))
