"""Compilation of hot loops."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numpy.typing import NDArray

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile `function` on first use and cache it on disk.

    The cache notices edits to the function's own file only, so a kernel calls none from another file unless it
    puts that file into its key, as `extractors.neural.judging` does.
    """
    try:
        return cast(Function, numba.njit(cache=True, nogil=True)(function))
    except RuntimeError:  # neither the package's folder nor the user's cache folder can be written
        return cast(Function, numba.njit(nogil=True)(function))


def inlined(function: Function) -> Function:
    """A kernel's helper. Compiled into its caller, it spares the counting of references to the arrays it takes."""
    return cast(Function, numba.njit(nogil=True, forceinline=True)(function))
