"""The files of a command that reads them one after another."""

import logging
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from abbrmine.cli.messages import say
from abbrmine.errors import InputError
from abbrmine.readers.copies import copy_of
from abbrmine.readers.find import find_files
from abbrmine.storage.files import Readable

logger = logging.getLogger(__name__)


class Failures:
    """Called with each file's fault. It is named and, unless `strict`, the rest go on; the exit status then says so."""

    def __init__(self, *, strict: bool) -> None:
        self._strict, self.status = strict, 0

    def __call__(self, error: InputError) -> None:
        if self._strict:
            raise error
        say(f"error: {error}")
        self.status = 1


def sources(paths: Sequence[str], fail: Callable[[InputError], None]) -> Iterator[Readable]:
    for path in paths:
        if path != "-" and Path(path).is_dir():
            files, ignored = find_files([path])
            if not files:
                fail(InputError(f"{path} has no files in a format that docs/input.md lists. Name a file to try it."))
            elif ignored:
                logger.warning("%s: files of other types are left out (%d, such as %s)", path, len(ignored), ignored[0])
            yield from files
        elif path == "-":
            with copy_of(sys.stdin.buffer, "-") as copy:
                yield copy
        elif os.path.exists(path) and Path(path).is_fifo():  # noqa: PTH110 (Path's may raise)
            with Path(path).open("rb") as pipe, copy_of(pipe, path) as copy:
                yield copy
        else:
            yield path
