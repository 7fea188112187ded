"""Tokens, sentences and likely acronyms (sections 4.1 and 4.2)."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

DATA_FILES = ("weights/known_words.txt",)
KNOWN_WORDS = Path(__file__).parent / DATA_FILES[0]
MAX_OFFSET = 10

# White space separates tokens, and a punctuation mark at a word's edge is a token of its own.
_TOKEN = re.compile(r"(?:[^\W\d_]\.){2,}|\w[\w\u0300-\u036f]*+(?:[-/&.'’+]\w++)*+\+?|\S")
_SENTENCE_END = re.compile(r"[.!?](?<!\W\w.)\s++(?=[^\Wa-z\d])|\n\s*?\n|。")


class Sentence(NamedTuple):
    tokens: list[str]
    spans: list[tuple[int, int]]


class Acronym(NamedTuple):
    text: str
    span: tuple[int, int]
    sentence: Sentence
    first: int  # an inclusive range of the sentence's tokens
    last: int
    seen_before: bool

    @property
    def max_length(self) -> int:
        """Equation 1."""
        return min(len(self.text) + 5, 2 * len(self.text))


@cache
def known_words() -> frozenset[str]:
    """Capitalised words and names. The test keeps case, so Aids is a word and AIDS is not."""
    return frozenset(KNOWN_WORDS.read_text(encoding="utf-8").split())


def is_likely_acronym(text: str) -> bool:
    """The three conditions of section 4.1."""
    has_shape = 2 <= len(text) <= 10 and text.count(" ") <= 1 and text[0].isalnum() and text.lower() != text
    return has_shape and known_words().isdisjoint(text.split())


def _sentences(text: str) -> Iterator[Sentence]:
    start = 0
    for end in (*(match.end() for match in _SENTENCE_END.finditer(text)), len(text)):
        matches = list(_TOKEN.finditer(text, start, end))
        yield Sentence([match[0] for match in matches], [match.span() for match in matches])
        start = end


def likely_acronyms(text: str) -> Iterator[Acronym]:
    """Two tokens make one acronym only when they fill a pair of brackets."""
    seen = set()
    for sentence in _sentences(text):
        tokens, first = sentence.tokens, 0
        while first < len(tokens):
            bracketed = first and tokens[first - 1] in "([" and "".join(tokens[first + 2 : first + 3]) in (")", "]")
            pair = (
                bracketed
                and tokens[first + 1][0].isalnum()
                and is_likely_acronym(f"{tokens[first]} {tokens[first + 1]}")
            )
            last = first + bool(pair)
            acronym = " ".join(tokens[first : last + 1])
            if is_likely_acronym(acronym):
                span = sentence.spans[first][0], sentence.spans[last][1]
                yield Acronym(acronym, span, sentence, first, last, acronym in seen)
                seen.add(acronym)
            first = last + 1
