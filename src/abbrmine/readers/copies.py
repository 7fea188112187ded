"""Temporary copies of what can be read only once, or only in order: pipes, compressed files and archives' members."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import IO

from abbrmine.errors import writing
from abbrmine.storage.files import Readable, open_bytes


@dataclass(frozen=True)
class Copy:
    """It opens as the copy, and goes by the original's name in ids and messages."""

    path: Path
    name: str

    def __fspath__(self) -> str:
        return str(self.path)

    def __str__(self) -> str:
        return self.name


def copy_into(folder: Path, content: IO[bytes], name: str) -> Copy:
    path = folder / (PurePath(name).name[-60:].lstrip(".") or "copy")  # the end of a name tells the format
    with writing(path), path.open("wb") as file:
        shutil.copyfileobj(content, file)
    return Copy(path, name)


@contextmanager
def copy_of(content: IO[bytes], name: str) -> Iterator[Copy]:
    with tempfile.TemporaryDirectory(prefix="abbrmine-") as folder:
        yield copy_into(Path(folder), content, name)


@contextmanager
def unpacked(path: Readable) -> Iterator[Readable]:
    """The file itself or, if it is compressed, a copy that can be read in any order."""
    with open_bytes(path) as file:
        if file.seekable():
            yield path
        else:
            with copy_of(file, str(path)) as copy:
                yield copy
