"""Three folds, split by short form (section 5)."""

from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b

import numpy as np

from abbrmine.compute.jit import Array

FOLDS = 3


@lru_cache(1024)
def fold_of(short: str) -> int:
    """US, U.S. and Us share a fold, on every machine and in every corpus."""
    family = "".join(short.casefold().replace(".", "").split())
    return int.from_bytes(blake2b(family.encode(), digest_size=8).digest()) % FOLDS


def folds_of(shorts: Iterable[str]) -> Array:
    return np.fromiter(map(fold_of, shorts), np.int8)
