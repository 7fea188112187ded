"""Dividing a dump among jobs. A piece is a whole file, or some of the bzip2 streams of a multistream file."""

import bz2
import io
import logging
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from abbrmine.errors import InputError
from abbrmine.storage.files import StrPath, open_bytes, reading, write_json
from abbrmine.wiki.page_props import disambiguation_ids

logger = logging.getLogger(__name__)
_READ_AHEAD = 8 << 20
_STREAM_START = b"1AY&SY"  # after "BZh" and the block size


class Piece(NamedTuple):
    path: str
    # For part of a multistream file: where its header ends, and the byte range. An open range runs to the end.
    header: int | None = None
    start: int = 0
    stop: int | None = None


def plan_dump(
    files: Sequence[tuple[StrPath, StrPath | None]], page_props: StrPath | None, output: StrPath, *, parts: int
) -> None:
    """Divide (dump, index) files into `parts` runs of consecutive pieces, of about equal size."""
    sizes = []
    for dump, _ in files:
        with reading(dump):
            sizes.append(Path(dump).stat().st_size)
    plan: list[list[Piece]] = [[] for _ in range(parts)]
    total, before = sum(sizes) + 1, 0
    for (dump, index), size in zip(files, sizes, strict=True):
        firsts: dict[int, int] = {}  # the first stream of each part
        for offset in _stream_offsets(index) if index and parts > 1 else ():
            firsts.setdefault((before + min(offset, size)) * parts // total, offset)
        _check_streams(dump, index, list(firsts.values()))
        if firsts and _is_header(dump, index, header := min(firsts.values())):
            starts = list(firsts.values())
            for part, start, stop in zip(firsts, starts, [*starts[1:], None], strict=True):
                plan[part].append(Piece(str(dump), header, start, stop))
        else:
            plan[(before + size // 2) * parts // total].append(Piece(str(dump)))
        before += size
    marked = disambiguation_ids(page_props) if page_props else None
    write_json(output, "dump plan", {"parts": plan, "disambiguation_ids": marked})


def _stream_offsets(index: StrPath) -> Iterator[int]:
    previous, same_stream = 0, b"0:"
    with reading(index), open_bytes(index) as lines:
        for number, line in enumerate(lines, 1):
            if line.startswith(same_stream):  # as 99 lines in 100 do
                continue
            field = line.partition(b":")[0]
            if not field.isdigit() or int(field) < previous:
                if line.strip():
                    raise InputError(
                        f"{index}, line {number}: not `offset:page id:title` in rising order. "
                        "Use the index that came with the dump."
                    )
            elif int(field) > previous:
                previous, same_stream = int(field), field + b":"
                yield previous


def _check_streams(dump: StrPath, index: StrPath | None, offsets: Sequence[int]) -> None:
    with reading(dump), Path(dump).open("rb") as file:
        for offset in offsets:
            file.seek(offset)
            if file.read(10)[4:] != _STREAM_START:
                raise InputError(
                    f"{dump} has no bzip2 stream at byte {offset}, where {index} puts one. The dump is truncated "
                    "or the index is another dump's. Download both again, from the same date."
                )


def _is_header(dump: StrPath, index: StrPath | None, size: int) -> bool:
    """Every piece begins with the first `size` bytes, so a page among them would be read once for each."""
    with reading(dump), Path(dump).open("rb") as file:
        xml: Any = _Concatenation(file, [range(size)], b"")
        if b"<page>" not in bz2.BZ2File(xml).read(_READ_AHEAD):
            return True
    logger.warning("%s has pages before the first stream that %s names, so one job reads all of it.", dump, index)
    return False


class _Concatenation(io.RawIOBase):
    """Byte ranges of a file, and then some more bytes, read as one file."""

    def __init__(self, file: BinaryIO, ranges: Sequence[range], ending: bytes) -> None:
        self._file = file
        self._ranges = list(ranges)
        self._ending = io.BytesIO(ending)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while self._ranges:
            wanted = self._ranges[0]
            self._file.seek(wanted.start)
            if data := self._file.read(min(len(buffer), len(wanted))):
                buffer[: len(data)] = data
                self._ranges[0] = wanted[len(data) :]
                return len(data)
            del self._ranges[0]
        return self._ending.readinto(buffer)


@contextmanager
def open_piece(piece: Piece) -> Iterator[BinaryIO]:
    """Open a piece as a complete XML document."""
    with ExitStack() as stack:
        xml: Any
        if piece.header is None:
            xml = open_bytes(piece.path)
        else:
            path = Path(piece.path)
            ranges = [range(piece.header), range(piece.start, piece.stop or path.stat().st_size)]
            ending = b"" if piece.stop is None else bz2.compress(b"</mediawiki>")
            xml = stack.enter_context(bz2.open(_Concatenation(stack.enter_context(path.open("rb")), ranges, ending)))
        # bzip2 is much faster in long stretches, which keep its tables in the processor's cache.
        yield stack.enter_context(io.BufferedReader(xml, _READ_AHEAD))
