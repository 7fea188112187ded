"""The similarity of two forms in a space of word vectors (section 4.1)."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

import numpy as np

from abbrmine.compute.jit import Array, kernel
from abbrmine.text.keys import short_key
from abbrmine.text.words import tokenise

_CLIP = 1 - 1e-4  # keeps the logit finite


def form_words(forms: Sequence[str], ids: Mapping[str, int], language: str) -> tuple[Array, Array]:
    """The vocabulary rows of each form's words, and each form's offsets among them. Unknown words are left out."""

    @cache
    def row_of(token: str) -> int | None:
        return ids.get(short_key(token))

    @lru_cache(1)  # a short form repeats on consecutive rows
    def known(form: str) -> list[int]:
        return [row for row in map(row_of, tokenise(form, language)) if row is not None]

    rows = [known(form) for form in forms]
    return np.array([row for each in rows for row in each], np.int32), np.cumsum([0, *map(len, rows)])


def similarity_features(vectors: Array, shorts: tuple[Array, Array], longs: tuple[Array, Array]) -> dict[str, Array]:
    """Compare the mean vectors of the two forms. Where either has none, the values are zero and a flag is set."""
    cosine = _cosines(vectors, *shorts, *longs)
    missing = np.isnan(cosine)
    clipped = np.clip(cosine, -_CLIP, _CLIP)
    values = {"cosine": cosine, "exp": np.exp(cosine), "logit": np.log((1 + clipped) / (1 - clipped))}
    return {name: np.where(missing, 0, value).astype(np.float32) for name, value in values.items()} | {
        "missing": missing.astype(np.float32)
    }


@kernel
def _cosines(vectors: Array, shorts: Array, short_offsets: Array, longs: Array, long_offsets: Array) -> Array:
    cosines = np.full(len(short_offsets) - 1, np.nan)
    short, long = np.empty(vectors.shape[1]), np.empty(vectors.shape[1])
    for pair in range(len(cosines)):
        _add_up(vectors, shorts[short_offsets[pair] : short_offsets[pair + 1]], short)
        _add_up(vectors, longs[long_offsets[pair] : long_offsets[pair + 1]], long)
        short_square = long_square = product = 0.0
        for at in range(len(short)):
            short_square += short[at] * short[at]
            long_square += long[at] * long[at]
            product += short[at] * long[at]
        norms = np.sqrt(short_square * long_square)
        if norms > 0:
            cosines[pair] = product / norms
    return cosines


@kernel
def _add_up(vectors: Array, rows: Array, total: Array) -> None:
    total[:] = 0
    for row in rows:
        for at in range(len(total)):
            total[at] += vectors[row, at]
