"""The sentence around a stretch of text."""

import regex
from icu4py.breakers import SentenceBreaker

CONTEXT = 300  # characters kept on either side where a sentence is longer
_INITIAL = regex.compile(r"(?r)(?<![\w.])(?:\p{Lu}\.)+ $")  # ICU ends a sentence at "John F. "


def sentence_around(text: str, start: int, end: int, language: str) -> tuple[int, int]:
    """The span of the sentence, or sentences, that `text[start:end]` touches."""
    at = first = max(0, start - CONTEXT)
    ended = True
    for sentence in SentenceBreaker(text[at : end + CONTEXT], language):  # its own offsets count UTF-16 units
        if at <= start and ended:
            first = at
        at += len(sentence)
        ended = not _INITIAL.search(sentence[-12:])
        if at >= end and ended:
            break
    found = text[first:at]
    return first + len(found) - len(found.lstrip()), max(first + len(found.rstrip().rstrip("「『（")), end)
