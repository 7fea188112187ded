"""Which of one text's undefined forms are short forms, and which are words in capitals."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from abbrmine.compute.jit import Array
from abbrmine.languages.prose import small_words
from abbrmine.senses.inventory import Inventory
from abbrmine.senses.mentions import PLAIN, SOME_PROSE
from abbrmine.senses.shapes import is_common, is_ordinary, is_word, shipped_words
from abbrmine.text.blocks import Block

_QUERY_WORDS = 8  # a text of at most so many, typed without capitals, is a query


def is_query(text: str) -> bool:
    return text.islower() and len(text.split(maxsplit=_QUERY_WORDS)) <= _QUERY_WORDS


def as_query(block: Block, inventories: Sequence[Inventory], language: str | None, *, general: bool) -> Block:
    """People type "pci driver". A known short form gets its capitals, unless it is also a word."""

    def meant(word: str) -> str:
        if len(word) < 2 or is_ordinary(word, language) or word in small_words(language):
            return word
        if any(each.meanings(word.upper()) for each in inventories):
            return word.upper()
        is_general = general and is_common(word.upper(), language) and word not in shipped_words().any_ordinary
        return word.upper() if is_general else word

    return replace(block, words=list(map(meant, block.words)))


def is_short_form(
    key: str,
    standing: Array,
    plurals: Array,
    counts: Mapping[str, int],
    inventories: Sequence[Inventory],
    language: str | None,
) -> bool:
    """`standing` and `plurals` are of its mentions, and `counts` of the text's words."""
    if len(key) < 2 or is_small_word(key, language):
        return False
    in_prose = int(np.count_nonzero(standing == PLAIN))
    if any(each.meanings(key) for each in inventories):
        return bool(in_prose) or not is_ordinary(key, language)
    if in_prose < SOME_PROSE * len(standing) and (not is_common(key, language) or is_ordinary(key, language)):
        return False
    as_word = sum(counts.get(spelling, 0) for spelling in {key.lower(), key.title()} - {key})
    in_capitals = len(standing) / (len(standing) + as_word)
    return not is_word(key, language, in_capitals=in_capitals, uses=in_prose, plurals=plurals.sum())


def is_small_word(short: str, language: str | None) -> bool:
    """As the "in" of inches is, and the "A" that opens a sentence."""
    return short == "I" or (short.lower() in small_words(language) and (len(short) == 1 or not short.isupper()))
