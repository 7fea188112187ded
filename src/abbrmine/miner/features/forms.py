"""Long forms as sequences of words, for compiled comparisons."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from abbrmine.compute.jit import Array
from abbrmine.languages.prose import small_words
from abbrmine.text.characters import base_letter, code_points, map_characters

# Han and kana have no spaces, so each character is a word.
_WORD_BREAK = r"([\p{Han}\p{Hiragana}\p{Katakana}])|[^\pL\pN\pM]+"


class Phrases(NamedTuple):
    """The i-th phrase has the words `ids[offsets[i]:offsets[i + 1]]`."""

    ids: Array
    offsets: Array
    words: list[str]  # the distinct ones, as written
    small: Array  # for each of them: is it an article, preposition or conjunction?
    letters: Array  # without case or accents; the i-th word's are at `bounds[i]:bounds[i + 1]`
    bounds: Array


def split_phrases(longs: pa.Array, language: str | None) -> Phrases:
    spaced = pc.replace_substring_regex(longs, _WORD_BREAK, r" \1 ")
    lists = pc.ascii_split_whitespace(pc.ascii_trim_whitespace(spaced))
    encoded = lists.flatten().dictionary_encode()
    words: list[str] = encoded.dictionary.to_pylist()
    listed = small_words(language)
    small = [word in listed or (len(word) <= 2 and word.islower()) or _is_hiragana(word) for word in words]
    points, bounds = code_points(words)
    letters = map_characters(points, base_letter)
    kept = np.flatnonzero(letters)
    return Phrases(
        encoded.indices.to_numpy(),
        lists.offsets.to_numpy(),
        words,
        np.array(small, np.bool_),
        letters[kept],
        np.searchsorted(kept, bounds),
    )


def _is_hiragana(word: str) -> bool:
    return "\u3040" <= word <= "\u309f"


def sum_over_words(phrases: Phrases, values: Array | Sequence[float]) -> Array:
    """For each phrase, the total of a value given for each distinct word."""
    totals = np.concatenate([[0], np.cumsum(np.asarray(values)[phrases.ids])])
    return np.diff(totals[phrases.offsets])
