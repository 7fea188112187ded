"""Tokens. Each keeps the white space before it, so a text's tokens join back into that text."""

import re

import regex

# Scripts written without spaces between words. ICU segments them with its dictionaries.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ーｰﾞﾟ\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_UNSPACED_RUN = regex.compile(rf"([{UNSPACED}][{UNSPACED}\u3099\u309a]*)")
_MAYBE_UNSPACED = re.compile("[\u0e00-\u19ff\u2e80-\U0003ffff]")  # several times faster than the exact test

# U.S. and AT&T are single tokens, so that they get word vectors. `regex`, unlike `re`, keeps accents inside a word.
_TOKEN = regex.compile(r"\s*+(?:\w(?:(?:\.\p{L})+\.|\w*+(?:&\w++)?)|\S)|\s+")


def tokenise(text: str, language: str) -> list[str]:
    """Split `text` into words and single punctuation marks."""
    if text.isascii() or not _MAYBE_UNSPACED.search(text):
        return _TOKEN.findall(text)
    from icu4py.breakers import WordBreaker

    pieces = _UNSPACED_RUN.split(text)
    words = iter(WordBreaker("\n".join(pieces[1::2]) + "\n", language))  # one breaker serves all the runs
    tokens = _TOKEN.findall(pieces[0])
    for piece in pieces[2::2]:
        tokens.extend(iter(words.__next__, "\n"))
        tokens.extend(_TOKEN.findall(piece))
    return tokens


def is_unspaced(text: str) -> bool:
    """Whether any of `text` is in a script that does not separate its words."""
    return not text.isascii() and _UNSPACED_RUN.search(text) is not None
