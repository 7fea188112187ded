"""Features of the two strings alone."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from abbrmine.compute.jit import Array
from abbrmine.languages.prose import known_language, prose_data
from abbrmine.miner.features.forms import Phrases, sum_over_words
from abbrmine.pairs.alignments import FEATURES, enumerate_alignments
from abbrmine.text.characters import base_letter, code_points, map_characters
from abbrmine.text.forms import PLURAL

_ALIGNMENT_BUDGET = 256
# The paper's five features are taken from the alignment that these weights favour. Learned ones would need gold.
_ALIGNMENT_WEIGHTS = np.array([1, 0, -0.5, -3, -0.4], np.float32)


def shape_features(shorts: pa.Array, longs: pa.Array, phrases: Phrases, language: str | None) -> dict[str, Array]:
    def count(strings: pa.Array, pattern: str) -> Array:
        return np.asarray(pc.count_substring_regex(strings, pattern))

    encoded = shorts.dictionary_encode()
    patterns = {"letters": r"[\pL\pN]", "capitals": r"\p{Lu}", "digits": r"\pN", "marks": r"[^\pL\pN]"}
    patterns |= {"plural": PLURAL, "caseless": r"[\p{Lo}]", "numeral": r"^[IVXLC]+$", "spaces": " "}
    short = {name: count(encoded.dictionary, pattern)[encoded.indices] for name, pattern in patterns.items()}
    sizes = np.diff(phrases.bounds)
    words, content = np.diff(phrases.offsets), sum_over_words(phrases, ~phrases.small)
    first, last = (phrases.ids[at] for at in (phrases.offsets[:-1], phrases.offsets[1:] - 1))
    capital = np.array([word[:1].isupper() for word in phrases.words], np.bool_)
    endings = prose_data(known_language(language))
    oblique = np.array([word.lower().endswith(tuple(endings["oblique_endings"])) for word in phrases.words], np.bool_)
    return {
        **{f"short_{name}": values for name, values in short.items()},
        "short_small_letters": short["letters"] - short["capitals"] - short["digits"] - short["caseless"],
        "words": words,
        "small_words": words - content,
        "spare_words": content - short["letters"],
        "letters_per_letter": sum_over_words(phrases, sizes) / np.maximum(short["letters"], 1),
        "capitalised_share": sum_over_words(phrases, capital & ~phrases.small) / np.maximum(content, 1),
        "first_capitalised": capital[first],
        "last_capitalised": capital[last],
        "first_size": np.where(phrases.small[first], 0, sizes[first]),
        "last_size": np.where(phrases.small[last], 0, sizes[last]),
        "oblique": oblique[first],
        "all_capital_words": sum_over_words(phrases, [len(word) > 1 and word.isupper() for word in phrases.words]),
        "long_digits": sum_over_words(phrases, [not word.isalpha() for word in phrases.words]),
        "long_marks": count(longs, r"[^\pL\pN\pM '’-]"),
        "joined_words": count(longs, r"\p{Ll}\p{Lu}|\pL[._]\p{Ll}|\p{Ll}\pN"),  # as in a program's names
        "holds_short": np.fromiter(
            map(str.__contains__, *(pc.utf8_lower(each).to_pylist() for each in (longs, shorts))), np.bool_
        ),
        **_initial_features(encoded, phrases),
        **_alignment_features(shorts, longs, language),
    }


def _initial_features(shorts: pa.DictionaryArray, phrases: Phrases) -> dict[str, Array]:
    """How many of the long form's words start with no letter of the short form, and whether the outer ones do."""
    points, bounds = code_points(shorts.dictionary.to_pylist())
    letters, sizes = map_characters(points, base_letter).astype(np.int64), np.diff(phrases.offsets)
    numbers = shorts.indices.to_numpy().astype(np.int64)
    held = np.repeat(np.arange(len(bounds) - 1), np.diff(bounds)) << 32 | letters
    initials = np.append(phrases.letters, 0)[phrases.bounds[:-1]][phrases.ids]
    unused = ~np.isin(np.repeat(numbers, sizes) << 32 | initials, held)
    first, last = phrases.offsets[:-1], phrases.offsets[1:] - 1
    return {
        "unused_words": np.add.reduceat((unused & ~phrases.small[phrases.ids]).astype(np.int32), first),
        "first_unused": unused[first],
        "last_unused": unused[last],
        "same_first_letter": initials[first] == letters[bounds[numbers]],
        "same_last_letter": initials[last] == letters[bounds[numbers + 1] - 1],
    }


def _alignment_features(shorts: pa.Array, longs: pa.Array, language: str | None) -> dict[str, Array]:
    found = enumerate_alignments(
        shorts.to_pylist(), longs.to_pylist(), language=language or "und", budget=_ALIGNMENT_BUDGET
    )
    scores = (found.features * _ALIGNMENT_WEIGHTS).sum(axis=1)
    best = np.maximum.reduceat(scores, found.offsets[:-1])
    winners = np.flatnonzero(scores == np.repeat(best, np.diff(found.offsets)))
    rows = found.features[winners[np.searchsorted(winners, found.offsets[:-1])]]
    return {f"aligned_{name}": column for name, column in zip(FEATURES, rows.T, strict=True)}
