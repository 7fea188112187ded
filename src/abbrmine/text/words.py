"""Tokens. Each keeps the white space before it, so a text's tokens join back into that text."""

from collections.abc import Iterable, Iterator

import regex

from abbrmine.text.scripts import UNSPACED_RUN, may_be_unspaced

# U.S. and AT&T are single tokens, so that they get word vectors. `regex`, unlike `re`, keeps accents inside a word.
# `numbering` has the same rule as a kernel.
_TOKEN = regex.compile(r"\s*+(?:\w(?:(?:\.\p{L})+\.|\w*+(?:&\w++)?)|\S)|\s+")


def tokenise(text: str, language: str) -> list[str]:
    """Split `text` into words and single punctuation marks."""
    if not may_be_unspaced(text):
        return _TOKEN.findall(text)
    pieces = UNSPACED_RUN.split(text)
    words = segment(pieces[1::2], language)
    tokens = _TOKEN.findall(pieces[0])
    for piece in pieces[2::2]:
        tokens.extend(iter(words.__next__, "\n"))
        tokens.extend(_TOKEN.findall(piece))
    return tokens


def segment(runs: Iterable[str], language: str) -> Iterator[str]:
    """The words of a text's unspaced runs, with a newline after each run's. One breaker serves them all."""
    from icu4py.breakers import WordBreaker

    return iter(WordBreaker("\n".join(runs) + "\n", language))
