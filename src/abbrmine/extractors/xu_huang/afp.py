"""The pattern baseline (section 6.1). The paper says only that it is like Taghva and Gilbreth's Acronym Finding
Program, so this is a reconstruction from that program's idea: the longest common subsequence of a capitalised word's
letters and the initials of the words beside it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from abbrmine.extractors.definition import Definition, define
from abbrmine.extractors.xu_huang.acronyms import Acronym, likely_acronyms
from abbrmine.extractors.xu_huang.features import letters_of, small_words
from abbrmine.text.characters import base_letter

MIN_SHARE = 0.8  # of the letters that must be initials
_PART = re.compile(r"[^\W_][\w\u0300-\u036f'’]*")  # each part of a hyphenated word gives an initial


class Word(NamedTuple):
    initial: int
    small: bool
    start: int
    end: int


def afp(text: str) -> Iterator[Definition]:
    """The score is the share of the letters that are initials."""
    for acronym in likely_acronyms(text):
        letters = letters_of(acronym.text)
        if len(letters) < 2 or 2 * sum(map(str.isupper, acronym.text)) < len(letters):
            continue
        matches = [match for window in _windows(acronym, 2 * len(letters)) for match in _matches(letters, window)]
        if matches and (best := max(matches))[0] >= MIN_SHARE * len(letters):
            yield define(text, acronym.span, best[-1], best[0] / len(letters))


def _windows(acronym: Acronym, size: int) -> Iterator[list[Word]]:
    """The `size` words before the acronym and those after it, each ending where the acronym comes up again."""
    tokens, spans = acronym.sentence
    before = range(acronym.first - 1, max(-1, acronym.first - 1 - 2 * size), -1)
    after = range(acronym.last + 1, min(len(tokens), acronym.last + 1 + 2 * size))
    for side in (before, after):
        words = []
        for at in side:
            if tokens[at] == acronym.text:
                break
            offset = spans[at][0]
            words += [
                Word(
                    base_letter(part[0][0]),
                    part[0].lower() in small_words(),
                    offset + part.start(),
                    offset + part.end(),
                )
                for part in _PART.finditer(tokens[at])
            ][:: side.step]
        yield words[:size][:: side.step]


def _matches(letters: list[int], words: list[Word]) -> Iterator[tuple[int, int, int, tuple[int, int]]]:
    """Rank runs of words by letters matched, then by fewest words passed over, then by fewest small words used."""
    for first, opening in enumerate(words):
        if opening.initial == letters[0] and not opening.small:
            # For each number of letters consumed: the best (matched, -passed over, -small words used).
            ranks = dict.fromkeys(range(1, len(letters) + 1), (1, 0, 0))
            for word in words[first + 1 :]:
                previous, ranks = ranks, {taken: (a, b - (not word.small), c) for taken, (a, b, c) in ranks.items()}
                for taken in range(2, len(letters) + 1):
                    if letters[taken - 1] == word.initial:
                        matched, passed, small = previous[taken - 1]
                        ranks[taken] = max(ranks[taken], rank := (matched + 1, passed, small - word.small))
                        if not word.small:
                            yield *rank, (opening.start, word.end)
                    ranks[taken] = max(ranks[taken], ranks[taken - 1])
