"""The sentence around a stretch of text."""

from icu4py.breakers import SentenceBreaker

CONTEXT = 300  # characters kept on either side where a sentence is longer


def sentence_around(text: str, start: int, end: int, language: str) -> tuple[int, int]:
    """The span of the sentence, or sentences, that `text[start:end]` touches."""
    at = first = max(0, start - CONTEXT)
    for sentence in SentenceBreaker(text[at : end + CONTEXT], language):  # its own offsets count UTF-16 units
        if at <= start:
            first = at
        at += len(sentence)
        if at >= end:
            break
    found = text[first:at]
    return first + len(found) - len(found.lstrip()), first + len(found.rstrip())
