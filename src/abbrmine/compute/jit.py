"""Hot loops: compiled and cached, or interpreted where compiling would cost more than the whole job.

A kernel must give the same bits either way, so it is written in what numba and NumPy's scalars agree on:

- No sum or difference of two truth values: NumPy's are logical.
- No Python float added to a float32, which NumPy keeps narrow and numba widens.
- `math.exp` and `math.log`, since NumPy's own may differ in the last bit.
- A dtype for an array made from a list, which may be empty.
- A flat array in a named tuple is only indexed, sliced, or passed to a function.
- Other kernels and constants are imported by name, not reached through their module.
"""

import logging
import time
from collections.abc import Callable
from functools import cache, cached_property, partial, update_wrapper
from hashlib import sha256
from types import CodeType, FunctionType
from typing import Any, TypeVar, cast, overload

import numpy as np
from numpy.typing import NDArray

from abbrmine.compute.small_jobs import should_interpret, spend
from abbrmine.compute.widening import call_widened

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

logger = logging.getLogger(__name__)
_DIGEST_DIGITS = 12


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(*, plain: Callable[..., Any]) -> Callable[[Function], Function]: ...
def kernel(function: Any = None, /, *, plain: Callable[..., Any] | None = None) -> Any:
    """Compile `function` on first use and cache it on disk, unless `small_jobs` says to interpret it.

    `plain` is a twin with the very same results, for a function whose own loops are too slow to interpret.
    """
    return partial(Kernel, plain=plain) if function is None else Kernel(function)


def inlined(function: Function) -> Function:
    """A kernel's helper. Compiled into its caller, it spares the counting of references to the arrays it takes."""
    return cast(Function, Kernel(function, inline=True))


class _NotCompiled(Exception):
    """Stops a compilation before it starts."""


class Kernel:
    """Nothing is prepared before the first call, when the helpers further down its module exist too."""

    def __init__(self, function: Any, *, plain: Callable[..., Any] | None = None, inline: bool = False) -> None:
        update_wrapper(self, function)
        self._function: FunctionType = function
        self._plain, self._inline = plain, inline

    def __call__(self, *arguments: Any) -> Any:
        try:
            return self.compiled(*arguments)
        except _NotCompiled:
            pass
        start = time.thread_time()
        try:
            return self.interpret(*arguments)
        finally:
            spend(time.thread_time() - start)

    def __reduce__(self) -> str:
        """Pickled by name, as a function is."""
        return self._function.__qualname__

    def interpret(self, *arguments: Any) -> Any:
        with np.errstate(over="ignore"):  # hashes wrap around on purpose
            return self._plain(*arguments) if self._plain else call_widened(self._interpreted, arguments)

    @cached_property
    def compiled(self) -> Callable[..., Any]:
        import numba

        _watch_compiler()
        function = self._calling(lambda other: other.compiled)
        # numba names the cache's files after the function, and by itself notices edits to that function's file only.
        function.__qualname__ += f"_{self._digest}"
        function.__dict__["is_kernel"] = True
        if self._inline:
            return numba.njit(nogil=True, forceinline=True)(function)
        try:
            return numba.njit(cache=True, nogil=True)(function)
        except RuntimeError:  # neither the package's folder nor the user's cache folder can be written
            return numba.njit(nogil=True)(function)

    @cached_property
    def _interpreted(self) -> Callable[..., Any]:
        return self._plain or self._calling(lambda other: other._interpreted)

    @cached_property
    def _digest(self) -> str:
        """Of all that is compiled in: the code, and the constants and kernels that it names. No path, and no date."""
        digest = sha256(repr((self._inline, self._function.__defaults__)).encode())
        for code in _code_objects(self._function.__code__):
            literals = [value for value in code.co_consts if not isinstance(value, CodeType)]
            digest.update(code.co_code + repr((code.co_names, literals)).encode())
        for name, value in self._globals().items():
            if isinstance(value, Kernel):
                digest.update(f"{name} {value._digest}".encode())
            elif isinstance(value, np.ndarray):
                digest.update(f"{name} {value.dtype} {value.shape}".encode() + value.tobytes())
            elif isinstance(value, int | float | str | bytes | tuple | np.generic):
                digest.update(f"{name} {value!r}".encode())
        return digest.hexdigest()[:_DIGEST_DIGITS]

    def _globals(self) -> dict[str, Any]:
        names = (name for code in _code_objects(self._function.__code__) for name in code.co_names)
        return {name: self._function.__globals__[name] for name in names if name in self._function.__globals__}

    def _calling(self, version: Callable[["Kernel"], Callable[..., Any]]) -> FunctionType:
        """A copy of the function that calls one version of the other kernels directly."""
        others = {name: version(value) for name, value in self._globals().items() if isinstance(value, Kernel)}
        own = self._function
        return FunctionType(own.__code__, own.__globals__ | others, None, own.__defaults__, own.__closure__)


def _code_objects(code: CodeType) -> list[CodeType]:
    """A function's own, and those of its comprehensions."""
    return [code, *(each for value in code.co_consts if isinstance(value, CodeType) for each in _code_objects(value))]


@cache
def _watch_compiler() -> None:
    """numba announces a compilation only after it has looked in its cache."""
    from numba.core import event

    class Watcher(event.Listener):
        def on_start(self, started: Any) -> None:
            if hasattr(started.data["dispatcher"].py_func, "is_kernel"):  # the caller may use numba too
                if should_interpret():
                    raise _NotCompiled
                _announce_compiling()

        def on_end(self, ended: Any) -> None:
            pass

    event.register("numba:compile", Watcher())  # type: ignore[no-untyped-call]


@cache
def _announce_compiling() -> None:
    logger.warning("compiling for this machine, which can take a minute; later runs reuse the result if it is cached")
