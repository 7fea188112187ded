"""The documents inside zip and tar archives. Nothing is unpacked under a name that the archive chooses."""

import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from abbrmine.errors import InputError
from abbrmine.readers.copies import Copy, copy_of, unpacked
from abbrmine.readers.find import is_hidden
from abbrmine.readers.formats import format_by_name, is_document
from abbrmine.storage.files import Readable, check_unpacked, open_bytes, reading


@contextmanager
def open_zip(path: Readable) -> Iterator[zipfile.ZipFile]:
    """zipfile reads no more of a member than the size that it declares, so those sizes can be trusted."""
    try:
        with reading(path), unpacked(path) as plain, zipfile.ZipFile(plain) as archive:
            check_unpacked(path, Path(path).stat().st_size, sum(member.file_size for member in archive.infolist()))
            if any(member.flag_bits & 1 for member in archive.infolist()):
                raise InputError(f"{path} is encrypted. Unpack it with its password.")
            yield archive
    except (zipfile.BadZipFile, UnicodeDecodeError) as error:
        raise InputError(f"{path} is damaged or truncated ({error}). Download or copy it again.") from error
    except NotImplementedError as error:
        raise InputError(f"{path} is packed in a way that is not read ({error}). Unpack it.") from error


def is_docx(path: Readable) -> bool:
    with open_zip(path) as archive:
        return "word/document.xml" in archive.namelist()


def read_members(path: Readable, kind: str) -> Iterator[Copy]:
    """Yield a copy of each document, which lasts until the next one. Members are chosen as a folder's files are."""
    members: Callable[[Readable], Iterator[Copy]] = _zip_members if kind == "zip" else _tar_members
    empty = True
    for member in filter(is_document, members(path)):
        empty = False
        yield member
    if empty:
        raise InputError(f"{path} holds no files in a format that docs/input.md lists. Unpack it and name its files.")


def _is_wanted(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return bool(parts) and not any(map(is_hidden, parts)) and format_by_name(parts[-1]) is not None


def _zip_members(path: Readable) -> Iterator[Copy]:
    with open_zip(path) as archive:
        for member in sorted(archive.infolist(), key=lambda member: member.filename):
            if not member.is_dir() and _is_wanted(member.filename):
                with archive.open(member) as content, copy_of(content, f"{path}/{member.filename}") as copy:
                    yield copy


def _tar_members(path: Readable) -> Iterator[Copy]:
    size = 0
    try:
        with reading(path), open_bytes(path) as file, tarfile.open(fileobj=file, mode="r|") as archive:
            for member in archive:
                if member.isfile() and _is_wanted(member.name) and (content := archive.extractfile(member)):
                    check_unpacked(path, Path(path).stat().st_size, size := size + member.size)  # it may be sparse
                    with copy_of(content, f"{path}/{PurePosixPath(member.name)}") as copy:
                        yield copy
    except tarfile.TarError as error:
        raise InputError(f"{path} is damaged or truncated ({error}). Download or copy it again.") from error
