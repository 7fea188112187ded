"""Group-by for tables larger than memory: rows go to disk partitions by a hash of their key."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
import pyarrow as pa

from abbrmine.compute.jit import Array, kernel
from abbrmine.storage.tables import arrow_file

Item = TypeVar("Item")

PARTITION_ROWS = 600_000
MAX_PARTITIONS = 2000
_PIECE_ROWS = 150  # with fewer, a piece's header and its compression cost more than its rows


@kernel
def _mix_strings(hashes: Array, offsets: Array, data: Array) -> None:
    """Continue each row's FNV-1a hash over its string."""
    for row in range(len(hashes)):
        value = hashes[row]
        for at in range(offsets[row], offsets[row + 1]):
            value = (value ^ np.uint64(data[at])) * np.uint64(0x100000001B3)
        hashes[row] = (value ^ (value >> np.uint64(29))) * np.uint64(0xBF58476D1CE4E5B9)


def hash_rows(table: pa.Table, columns: Sequence[str]) -> Array:
    """A 32-bit hash of the string `columns` of each row, the same on every machine."""
    return (wide_hashes(table, columns) >> np.uint64(32)).astype(np.int64)


def wide_hashes(table: pa.Table, columns: Sequence[str]) -> Array:
    """64 bits, which can stand for a row: of 100 million rows, two share them in one table out of 3,000."""
    hashes = np.full(len(table), 0xCBF29CE484222325, np.uint64)
    for column in columns if len(table) else ():
        strings = table[column].combine_chunks()
        _, offsets, data = strings.buffers()
        _mix_strings(hashes, np.frombuffer(offsets, np.int32)[strings.offset :], np.frombuffer(data, np.uint8))
    return hashes


class Pieces(NamedTuple):
    """A table as an Arrow stream: its schema, and then a stretch of bytes for each partition."""

    stream: pa.Buffer
    bounds: list[int]


class Partitions:
    """Files for about `rows` rows, in order of `hash_rows`, in which equal values of `by` come together.

    `width` is how many times wider than a mention a row is. Workers may `split` and `take`; one process writes.
    """

    def __init__(self, *, by: Sequence[str], rows: int, folder: Path, width: int = 1) -> None:
        count = min(rows * width // PARTITION_ROWS + 1, MAX_PARTITIONS)
        self._paths = [folder / f"{'-'.join(by)}.{number}.arrow" for number in range(count)]
        self._by, self._least = by, max(PARTITION_ROWS // (2 * width), count * _PIECE_ROWS)

    def bundles(self, items: Iterable[Item], size: Callable[[Item], int]) -> Iterator[list[Item]]:
        """Gather small tables to be split as one, so that their pieces are not tiny."""
        held, rows = [], 0
        for item in items:
            held.append(item)
            if (rows := rows + size(item)) >= self._least:
                yield held
                held, rows = [], 0
        if held:
            yield held

    def split(self, tables: Iterable[pa.Table]) -> Pieces:
        table, count = pa.concat_tables(tables).combine_chunks(), len(self._paths)
        numbers = (hash_rows(table, self._by) * count >> 32).astype(np.int16)
        ordered = table.take(np.argsort(numbers, kind="stable"))
        sink, options = pa.BufferOutputStream(), pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
        with pa.ipc.new_stream(sink, table.schema, options=options) as writer:
            writer.write_batch(pa.RecordBatch.from_pylist([], table.schema))  # the schema is written with a batch
            bounds = [sink.tell()]
            for start, end in pairwise([0, *np.cumsum(np.bincount(numbers, minlength=count))]):
                if start < end:
                    writer.write_table(ordered.slice(start, end - start))
                bounds.append(sink.tell())
        return Pieces(sink.getvalue(), bounds)

    def write(self, tables: Iterable[Pieces]) -> list[Path]:
        """Return the partitions that got any rows. One file is open at a time, since macOS allows only 256."""
        begun: set[Path] = set()
        for stream, bounds in tables:
            for path, (start, end) in zip(self._paths, pairwise(bounds), strict=True):
                if start < end:
                    with path.open("ab" if path in begun else "wb") as file:
                        if path not in begun:
                            file.write(stream[: bounds[0]])
                        file.write(stream[start:end])
                    begun.add(path)
        return [path for path in self._paths if path in begun]

    @staticmethod
    def take(path: Path) -> pa.Table:
        """Read a partition, and delete it."""
        with arrow_file(path) as source:
            options = pa.ipc.IpcReadOptions(use_threads=False)
            table = pa.ipc.open_stream(source, options=options).read_all().combine_chunks()
        path.unlink()
        return table


def partitions(
    tables: Iterable[pa.Table], *, by: Sequence[str], rows: int, folder: Path, width: int = 1
) -> Iterator[pa.Table]:
    """Regroup `tables` through `Partitions`, on one core."""
    parts = Partitions(by=by, rows=rows, folder=folder, width=width)
    yield from map(parts.take, parts.write(map(parts.split, parts.bundles(tables, len))))


def aggregate(table: pa.Table, by: Sequence[str], **how: str) -> pa.Table:
    """Group by `by`, keeping column names. `first` and `list` follow the order of the rows."""
    grouped = table.group_by(by, use_threads=False).aggregate(list(how.items()))
    return grouped.rename_columns({f"{column}_{function}": column for column, function in how.items()})
