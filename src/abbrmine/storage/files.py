"""Opening users' files, and writing ours whole or not at all."""

import io
import json
import logging
import lzma
import os
import shutil
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from abbrmine.errors import InputError, is_exhaustion, writing

logger = logging.getLogger(__name__)
StrPath = str | Path
Readable = str | os.PathLike[str]
PARTIAL, _SCRATCH = ".abbrmine-partial.", ".abbrmine-scratch."  # so named, they are ours to delete
MAX_PACKING = 200
FREELY_UNPACKED = 64_000_000  # bytes
_ENCODING_SAMPLE = 8 << 20
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_SUPERSETS = {"ascii": "utf-8", "ISO-8859-1": "cp1252"}  # browsers, too, read a declared Latin-1 as Windows-1252


@contextmanager
def atomic(path: StrPath) -> Iterator[Path]:
    """Yield a temporary name that becomes `path` if the block succeeds."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{PARTIAL}{path.name}")
    try:
        with writing(path):
            yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def scratch_folder(output: StrPath) -> Path:
    return Path(output).with_name(f"{_SCRATCH}{Path(output).name}")


@contextmanager
def scratch(output: StrPath) -> Iterator[Path]:
    """Yield an empty folder on the disk of `output`. Its name is fixed, so a rerun clears what a killed job left."""
    folder = scratch_folder(output)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    try:
        with writing(folder):
            yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def write_text(path: StrPath, text: str) -> None:
    with atomic(path) as partial:
        partial.write_text(text, encoding="utf-8")


def write_array(path: StrPath, array: Any) -> None:
    import numpy as np

    with atomic(path) as partial, partial.open("wb") as file:
        np.save(file, array, allow_pickle=False)


def write_json(path: StrPath, kind: str, content: dict[str, Any]) -> None:
    write_text(path, json.dumps({"kind": kind, "format": 1, **content}, indent=1, ensure_ascii=False) + "\n")


def read_json(path: StrPath, kind: str) -> dict[str, Any]:
    content: dict[str, Any] = json.loads(Path(path).read_bytes())
    if (content.pop("kind", None), content.pop("format", None)) != (kind, 1):
        raise InputError(f"{path} is not a {kind} file that this release can read. Upgrade abbrmine, or delete it.")
    return content


@contextmanager
def reading(path: Readable) -> Iterator[None]:
    """Turn the faults of a missing, cut or corrupt file into errors that name it."""
    try:
        yield
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise InputError(f"{path} cannot be opened: {error.strerror}. Check the path and its permissions.") from error
    except EOFError as error:
        raise InputError(f"{path} is truncated: its compressed data ends early. Download or copy it again.") from error
    except (OSError, lzma.LZMAError, zlib.error) as error:
        if is_exhaustion(error):
            raise
        raise InputError(f"{path} is damaged ({error}). Download or copy it again.") from error


def check_unpacked(path: Readable, packed: int, unpacked: int) -> None:
    """Text packs about four to one, so only a file made to exhaust the machine comes near the limit."""
    if unpacked > max(FREELY_UNPACKED, MAX_PACKING * packed):
        raise InputError(
            f"{path} unpacks to more than {MAX_PACKING} times its size, which documents do not. "
            "If you trust it, unpack it yourself."
        )


class _Unpacked(io.RawIOBase):
    """The content of a compressed file, refused as soon as it outgrows the bytes that it came from."""

    def __init__(self, path: Readable, packed: BinaryIO, content: Any) -> None:
        self._path, self._packed, self._content = path, packed, content
        self._size = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            count: int = self._content.readinto(buffer)
        except (EOFError, MemoryError):
            raise
        except Exception as error:  # each decompressor that xopen may choose has its own
            raise OSError(str(error)) from error
        self._size += count
        check_unpacked(self._path, self._packed.tell(), self._size)
        return count

    def close(self) -> None:
        self._content.close()
        self._packed.close()
        super().close()


def open_bytes(path: Readable) -> BinaryIO:
    """Open a plain, bz2, gz, xz or zst file. Only a plain one is seekable."""
    from xopen import xopen

    file = Path(path).open("rb")  # noqa: SIM115
    content = xopen(file, "rb", threads=0)
    return file if content is file else io.BufferedReader(_Unpacked(path, file, content))


@contextmanager
def open_text(path: Readable, code_pages: Sequence[str] = ()) -> Iterator[TextIO]:
    """Open a text file in whatever encoding it was saved. Bytes that do not decode become lone surrogates.

    `code_pages` are the legacy encodings of the file's language. A few accents do not tell all code pages apart.
    """
    import chardet

    with reading(path):
        with open_bytes(path) as file:
            sample = file.read(_ENCODING_SAMPLE)
        encoding = chardet.detect(
            sample,
            max_bytes=_ENCODING_SAMPLE,
            encoding_era=chardet.EncodingEra.MODERN_WEB,  # short German in Windows-1252 would pass for Mac Roman
            include_encodings=[*_UNICODE, *code_pages] if code_pages else None,
            exclude_encodings=["utf-7", "hz"],
        )["encoding"]
        if encoding is None:
            raise InputError(f"{path} is not a text file in a known encoding. Save it as UTF-8 text or CSV.")
        if not encoding.lower().startswith("utf") and not sample.isascii():  # a code page can only be guessed
            logger.warning("%s is read as %s. If its letters come out wrong, save it as UTF-8.", path, encoding)
        with io.TextIOWrapper(open_bytes(path), _SUPERSETS.get(encoding, encoding), "surrogateescape") as text:
            yield text
