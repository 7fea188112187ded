"""The errors that users are meant to see, and how they are worded."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager

_NO_SPACE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# What the loader and the interpreter say, in place of a MemoryError, under a limit on memory.
_SIGNS_OF_NO_MEMORY = ("failed to map segment", "cannot allocate memory", "can't start new thread")


class InputError(Exception):
    """Bad input. The message names the file and the remedy, and is shown without a traceback."""


@contextmanager
def writing(path: str | os.PathLike[str]) -> Iterator[None]:
    """Name `path` in the error of a full disk, which names nothing by itself."""
    try:
        yield
    except OSError as error:
        if error.errno in _NO_SPACE and not error.filename:
            error.filename = os.fspath(path)
        raise


def is_exhaustion(error: BaseException) -> bool:
    """Whether the machine ran out of memory or disk. The file that was being read is then not at fault."""
    return _is_out_of_memory(error) or (isinstance(error, OSError) and error.errno in _NO_SPACE)


def _is_out_of_memory(error: BaseException | None) -> bool:
    if isinstance(error, ImportError | OSError) and _is_out_of_memory(error.__context__):  # a library's loader failed
        return True
    said = isinstance(error, ImportError | OSError | RuntimeError) and str(error).lower()
    return isinstance(error, MemoryError) or any(said and sign in said for sign in _SIGNS_OF_NO_MEMORY)


def explain(error: BaseException) -> str | None:
    """The cause and the remedy, or nothing for an error that is a fault of this program."""
    if isinstance(error, InputError):
        return str(error)
    if _is_out_of_memory(error):
        return "there is not enough memory. Free some, or use fewer --cores, and run the same command again."
    if not isinstance(error, OSError):
        return None
    if error.errno in _NO_SPACE:
        place = error.filename or "the output"
        return f"{place} cannot be written: its disk or quota is full. Free some space, and run the same command again."
    cause = f"{error.filename}: {error.strerror}" if error.filename else error
    return f"{cause}. Check the path and its permissions."
