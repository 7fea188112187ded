"""The folder that `abbrmine mine` writes to. It may hold the user's files too, so only what is plainly ours goes."""

import os
import re
import shutil
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pyarrow as pa
from filelock import FileLock, Timeout

from abbrmine.errors import InputError
from abbrmine.pipeline.stages import DICTIONARY, PAGE, SENSES, UNDEFINED
from abbrmine.storage.files import PARTIAL
from abbrmine.storage.tables import table_name

OUTPUTS = (SENSES, UNDEFINED, DICTIONARY, PAGE)
_PREFIX = "abbrmine-"
_OURS = re.compile(rf"(?:{re.escape(PARTIAL)})?{_PREFIX}(?P<key>[0-9a-f]{{20}}|pipes)(\.json|\.parquet)?")
_FIRST_RELEASE = re.compile(r"[0-9a-f]{20}")  # its names had no prefix
_GENERATOR = b'<meta name="generator" content="abbrmine">'


class Workspace:
    """`out`, and the work in progress in `out/.work`."""

    def __init__(self, out: Path) -> None:
        out = out.expanduser()
        # "missing/../out" names nothing until the missing folder is made, and then names one that may be full.
        self.out = Path(os.path.realpath(out)) if ".." in out.parts else out
        self._work = self.out / ".work"
        for folder in (self.out, self._work):
            if folder.exists() and not folder.is_dir():
                raise InputError(f"{folder} is a file. Give --out the name of another folder.")

    def path(self, key: str) -> Path:
        """A name for a digest, or for "pipes", by which a later run knows the file or folder as its own."""
        return self._work / f"{_PREFIX}{key}"

    def check_outputs(self) -> None:
        for path in (self.out / name for name in OUTPUTS):
            if os.path.lexists(path) and not is_output(path):
                raise InputError(f"{path} is not abbrmine's, and would be overwritten. Move it, or give another --out.")

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Afterwards, the folders that were made for this go again if they are empty."""
        made = [self._work, *(folder for folder in (self.out, *self.out.parents) if not folder.exists())]
        self._work.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self._work / "abbrmine.lock", blocking=False)
        try:
            lock.acquire()
        except Timeout as error:
            raise InputError(f"another run is writing to {self.out}. Wait for it, or give another --out.") from error
        try:
            yield
        finally:
            lock.release()
            with suppress(OSError):
                if not self.keys():
                    Path(lock.lock_file).unlink(missing_ok=True)
                    for folder in made:
                        folder.rmdir()

    def keys(self) -> set[str]:
        return {match["key"] for path in self._work.iterdir() if (match := _OURS.fullmatch(path.name))}

    def clear(self, keep: Container[str] = ()) -> None:
        """Delete the work of this run and of earlier ones, but for some keys."""
        ours = [
            path for path in self._work.iterdir() if (match := _OURS.fullmatch(path.name)) and match["key"] not in keep
        ]
        for path in (*ours, *self._left_by_first_release()):
            shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink(missing_ok=True)

    def _left_by_first_release(self) -> list[Path]:
        found = []
        for path in self._work.iterdir():
            if _FIRST_RELEASE.fullmatch(path.name) and _table_in(path / "tokens" / "0.parquet") == "tokens":
                found.append(path)
            elif _FIRST_RELEASE.fullmatch(path.stem) and _table_in(path) == "documents":
                found += [path, path.with_suffix(".json")]
        lock = self._work / "lock"
        return [*found, lock] if found and lock.is_file() and not lock.stat().st_size else found


def _table_in(path: Path) -> str | None:
    with suppress(OSError, pa.ArrowInvalid):
        return table_name(path)
    return None


def is_output(path: Path) -> bool:
    """Whether a file with the name of one of `OUTPUTS` is ours, or is too damaged to be anyone's."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(4096)
    if path.name == PAGE:
        return not head or _GENERATOR in head
    try:
        return table_name(path) == path.stem
    except (OSError, pa.ArrowInvalid):
        return not head or head.startswith(b"PAR1")
