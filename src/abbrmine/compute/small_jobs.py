"""When a kernel that is not yet compiled should rather be interpreted. Importing this costs nothing."""

from contextvars import ContextVar

SMALL_CHARACTERS = 50_000  # up to here, interpreting ordinary text is cheaper than compiling
ALLOWANCE_SECONDS = 20.0  # of CPU time for one process: about what compiling the extractor takes

_is_small = ContextVar("is_small", default=False)
_spent_seconds = 0.0


class interpreting_if_small:
    """Within `with`, on a text of few `characters`, a kernel that the cache lacks runs as Python. Its results are the
    same. Other threads and processes are not affected.

    It is a class because `extract` enters it for each text, and a generator is slower to enter.
    """

    __slots__ = ("_small", "_token")

    def __init__(self, characters: int) -> None:
        self._small = characters <= SMALL_CHARACTERS

    def __enter__(self) -> None:
        self._token = _is_small.set(self._small)

    def __exit__(self, *exception: object) -> None:
        _is_small.reset(self._token)


def should_interpret() -> bool:
    """Many small jobs make a large one, so a process that has used up its allowance compiles after all."""
    return _is_small.get() and _spent_seconds < ALLOWANCE_SECONDS


def spend(seconds: float) -> None:
    global _spent_seconds
    _spent_seconds += seconds
