"""The files to read, among the paths that a user names."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from abbrmine.errors import InputError
from abbrmine.readers.formats import is_document
from abbrmine.storage.files import StrPath

_HIDDEN = re.compile(r"\..*|~\$.*|.*~|#.*#|__MACOSX|Thumbs\.db|desktop\.ini", re.DOTALL)


class Found(NamedTuple):
    files: list[Path]
    ignored: list[Path]  # of types that are not read


def is_hidden(name: str) -> bool:
    """Hidden files, Word's lock files, editors' backups, and what macOS and Windows leave in folders."""
    return _HIDDEN.fullmatch(name) is not None


def find_files(paths: Sequence[StrPath], *, exclude: Sequence[StrPath] = ()) -> Found:
    """Search folders, without entering the files and folders of `exclude`. A file that is named is always tried.

    Links are followed, and a file with several names counts once, under the first that is no link.
    """
    for path in paths:
        if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises where a parent is unreadable)
            raise InputError(f"{path} does not exist. Give a path from {Path.cwd()}, or a full one.")
    seen = set(map(os.path.realpath, exclude))
    named = sorted(map(Path, paths))
    files = {os.path.realpath(path): path for path in reversed(named) if not path.is_dir()}
    seen |= files.keys()
    found = Found(list(files.values()), [])
    for path in _walk([path for path in named if path.is_dir()], seen):
        (found.files if _is_worth_trying(path) else found.ignored).append(path)
    return Found(sorted(found.files), sorted(found.ignored))


def _is_worth_trying(path: Path) -> bool:
    """A locked folder or a dangling link to a document is, since trying it tells the user why it is left out."""
    try:
        return path.is_dir() or ((path.is_file() or not path.exists()) and is_document(path))
    except OSError:
        return True


def _walk(folders: list[Path], seen: set[str]) -> Iterator[Path]:
    """Yield what is in `folders` and not yet `seen`, apart from the folders that can be listed."""
    pending = folders[::-1]
    links: list[Path] = []
    while pending or links:
        if not pending:
            pending, links = links[::-1], []
        path = pending.pop()
        if (real := os.path.realpath(path)) in seen:
            continue
        seen.add(real)
        try:
            with os.scandir(path) as entries:
                inside = sorted((entry.name, entry.is_symlink()) for entry in entries if not is_hidden(entry.name))
        except OSError:
            yield path
        else:
            pending += [path / name for name, is_link in reversed(inside) if not is_link]
            links += [path / name for name, is_link in inside if is_link]
