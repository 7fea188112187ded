"""Terms: the content words of a text, cut to a stem and hashed, so that any two corpora number them alike."""

from collections.abc import Iterable
from functools import lru_cache
from zlib import crc32

import numpy as np

from abbrmine.compute.jit import Array
from abbrmine.languages.prose import small_words
from abbrmine.text.keys import short_key
from abbrmine.text.scripts import is_unspaced
from abbrmine.text.words import tokenise

NO_TERM = 0
_STEM = 6  # letters; cutting stands in for a stemmer in any language
_CACHED = 1 << 18  # words


@lru_cache(_CACHED)
def stem_hash(word: str) -> int:
    """Of any word, small ones too."""
    stem = word.casefold()[: _STEM + 1]
    return crc32((stem[:-1] if len(stem) > 3 and stem[-1] == "s" else stem)[:_STEM].encode(errors="replace")) or 1


@lru_cache(_CACHED)
def term_of(word: str) -> int:
    """Marks, numbers, single letters and small words say nothing of a topic."""
    if not word[:1].isalpha() or (len(word) < 2 and not is_unspaced(word)) or "\u3040" <= word <= "\u309f":
        return NO_TERM
    return NO_TERM if not word.isupper() and word.lower() in small_words(None) else stem_hash(word)


def terms_of(words: Iterable[str]) -> Array:
    return np.fromiter(map(term_of, words), np.uint32)


def phrase_words(phrase: str) -> tuple[str, ...]:
    """As a block would have them."""
    return tuple(map(short_key, tokenise(phrase, "und")))


def phrase_terms(phrase: str) -> tuple[int, ...]:
    return tuple(filter(None, map(term_of, phrase_words(phrase))))
