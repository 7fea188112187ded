"""An optional sentence encoder, which says which of a short form's meanings a passage is closest to."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np

from abbrmine.compute.jit import Array
from abbrmine.errors import InputError

_SHARPNESS = 10  # log odds for a cosine of 1; chosen for all-MiniLM-L6-v2
_CACHED = 20_000  # meanings


class Encoder:
    def __init__(self, model: Any) -> None:
        self._model = model
        self._centre = lru_cache(_CACHED)(self._find_centre)

    def odds(self, passages: Sequence[str], examples: Sequence[tuple[str, ...]]) -> Array:
        """For each passage and meaning. They compare the meanings with one another, and have no zero."""
        return np.asarray(_SHARPNESS * self._vectors(passages) @ np.column_stack(list(map(self._centre, examples))))

    def _find_centre(self, texts: tuple[str, ...]) -> Array:
        total = self._vectors(texts).sum(axis=0)
        return np.asarray(total / max(np.linalg.norm(total), 1e-9))

    def _vectors(self, texts: Sequence[str]) -> Array:
        whole = [text.encode(errors="replace").decode() for text in texts]  # its tokeniser refuses half a character
        return np.asarray(self._model.encode(whole, normalize_embeddings=True, show_progress_bar=False))


@cache
def load_encoder(name: str) -> Encoder:
    """`name` is a folder, or a model on the Hugging Face hub."""
    try:
        from sentence_transformers import SentenceTransformer
    except ImportError as error:
        raise InputError(
            "an encoder needs abbrmine's `encoder` extra. Run: pip install sentence-transformers"
        ) from error
    try:
        return Encoder(SentenceTransformer(name))
    except (OSError, ValueError) as error:
        reason = str(error).partition("\n")[0]
        raise InputError(f"{name} cannot be loaded as an encoder ({reason}). Give a hub name or a folder.") from error
