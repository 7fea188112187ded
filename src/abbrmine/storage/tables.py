"""Parquet tables, streamed in batches and checked against their schema's format version."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from abbrmine.errors import InputError
from abbrmine.storage.files import Readable, StrPath, atomic

BATCH_ROWS = 100_000
_NAME, _VERSION = b"abbrmine.table", b"abbrmine.format"
_BATCH_CHARACTERS = 4_000_000


def arrow_file(path: Readable, mode: str = "rb") -> pa.OSFile:
    """Given a name, Arrow takes one with a colon for a URI, and refuses one that is not UTF-8."""
    return pa.OSFile(os.fsencode(path), mode)


def read_metadata(path: StrPath) -> pq.FileMetaData:
    with arrow_file(path) as file:
        return pq.read_metadata(file)


def table_name(path: StrPath) -> str | None:
    """Which of our tables a Parquet file holds, if any."""
    name = (read_metadata(path).metadata or {}).get(_NAME)
    return name.decode() if name else None


class TableWriter:
    """Takes whole tables, or single rows that it gathers into row groups of bounded size."""

    def __init__(self, writer: pq.ParquetWriter, schema: pa.Schema) -> None:
        self._writer = writer
        self._schema = schema
        self._rows: list[Sequence[Any]] = []
        self._characters = 0

    def write(self, table: pa.Table) -> None:
        if len(table):
            self._writer.write_table(table.select(self._schema.names).cast(self._schema), row_group_size=BATCH_ROWS)

    def add(self, row: Sequence[Any], *, characters: int = 0) -> None:
        self._rows.append(row)
        self._characters += characters
        if len(self._rows) >= BATCH_ROWS or self._characters >= _BATCH_CHARACTERS:
            self.flush()

    def flush(self) -> None:
        self.write(from_rows(self._rows, self._schema))
        self._rows, self._characters = [], 0


def from_rows(rows: Sequence[Sequence[Any]], schema: pa.Schema) -> pa.Table:
    return pa.table(list(zip(*rows, strict=True)), schema=schema) if rows else schema.empty_table()


@contextmanager
def table_writer(path: StrPath, schema: pa.Schema, *, compact: bool = False) -> Iterator[TableWriter]:
    options = {"compression": "zstd", "use_dictionary": False, "write_statistics": False}
    options |= (
        {"use_dictionary": True, "compression_level": 19, "dictionary_pagesize_limit": 1 << 22} if compact else {}
    )
    with (
        atomic(path) as partial,
        arrow_file(partial, "wb") as file,
        pq.ParquetWriter(file, schema, **options) as parquet,
    ):
        writer = TableWriter(parquet, schema)
        yield writer
        writer.flush()


def write_tables(path: StrPath, schema: pa.Schema, tables: Iterable[pa.Table], *, compact: bool = False) -> None:
    with table_writer(path, schema, compact=compact) as writer:
        for table in tables:
            writer.write(table)


def open_table(path: StrPath, schema: pa.Schema) -> pq.ParquetFile:
    file = pq.ParquetFile(arrow_file(path), pre_buffer=False)
    stored = file.schema_arrow.metadata or {}
    name, version = (schema.metadata[key].decode() for key in (_NAME, _VERSION))
    readable = [b"%d" % each for each in range(1, int(version) + 1)]
    if stored.get(_NAME) != name.encode() or stored.get(_VERSION) not in readable:
        raise InputError(f"{path} is not a {name} table that this release can read. Upgrade abbrmine, or delete it.")
    return file


def read_table(path: StrPath, schema: pa.Schema, columns: Sequence[str] | None = None) -> pa.Table:
    return open_table(path, schema).read(columns, use_threads=False)


def read_batches(
    paths: Iterable[StrPath], schema: pa.Schema, columns: Sequence[str] | None = None
) -> Iterator[pa.Table]:
    """Yield the row groups of `paths`, in order."""
    for path in paths:
        file = open_table(path, schema)
        for group in range(file.num_row_groups):
            yield file.read_row_group(group, columns, use_threads=False)


class RowGroup(NamedTuple):
    """A batch that any worker can read for itself."""

    path: StrPath
    metadata: pq.FileMetaData  # a large file's takes longer to parse than a row group to read
    number: int
    rows: range  # in its file

    def read(self, columns: Sequence[str] | None = None) -> pa.Table:
        with arrow_file(self.path) as source:
            file = pq.ParquetFile(source, metadata=self.metadata, pre_buffer=False)
            return file.read_row_group(self.number, columns, use_threads=False)


def row_groups(path: StrPath, schema: pa.Schema) -> list[RowGroup]:
    metadata = open_table(path, schema).metadata
    bounds = accumulate((metadata.row_group(number).num_rows for number in range(metadata.num_row_groups)), initial=0)
    return [RowGroup(path, metadata, number, range(*rows)) for number, rows in enumerate(pairwise(bounds))]


def take_from(pieces: Sequence[pa.Array], rows: Any) -> pa.Array:
    """Rows of the `pieces` as if they were joined. Arrow's own `take` joins them, which fails past 2 GB of text."""
    import numpy as np

    order, starts = np.argsort(rows, kind="stable"), np.cumsum([0, *map(len, pieces)])
    wanted = np.split(rows[order], np.searchsorted(rows[order], starts[1:-1]))
    taken = [piece.take(own - start) for piece, own, start in zip(pieces, wanted, starts, strict=False)]
    return pa.concat_arrays(taken).take(np.argsort(order))


def count_rows(paths: Iterable[StrPath]) -> int:
    return sum(read_metadata(path).num_rows for path in paths)
