"""numba computes with integers in 64 bits. NumPy keeps an array's own width, where `1 << int8(9)` is 0."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

_WIDE = np.dtype(np.int64)


def call_widened(function: Callable[..., Any], arguments: Sequence[Any]) -> Any:
    """Call `function` with 64-bit copies of narrower integer arrays, in named tuples too, and keep what it writes.

    A named tuple's flat arrays arrive as memory views, whose items are Python's own numbers and faster to use.
    """
    copies = []

    def widened(value: Any) -> Any:
        if isinstance(value, tuple) and hasattr(value, "_make"):
            return value._make(_viewed(widened(field)) for field in value)
        if isinstance(value, np.ndarray) and value.dtype.kind in "iu" and value.itemsize < _WIDE.itemsize:
            copies.append((value, copy := value.astype(_WIDE)))
            return copy
        return value

    result = function(*map(widened, arguments))
    for array, copy in copies:
        if not np.array_equal(array, copy):  # the others may be read-only, or shared among threads
            array[...] = copy
    return result


def _viewed(value: Any) -> Any:
    return value.data if isinstance(value, np.ndarray) and value.ndim == 1 else value
