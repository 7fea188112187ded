"""Group-by for tables larger than memory: rows go to disk partitions by a hash of their key."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pyarrow as pa

from abbrmine.jit import Array, kernel

PARTITION_ROWS = 600_000
MAX_PARTITIONS = 800  # each is an open file, and 1,024 is a common limit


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
    hashes = np.full(len(table), 0xCBF29CE484222325, np.uint64)
    for column in columns if len(table) else ():
        strings = table[column].combine_chunks()
        _, offsets, data = strings.buffers()
        _mix_strings(hashes, np.frombuffer(offsets, np.int32)[strings.offset :], np.frombuffer(data, np.uint8))
    return (hashes >> np.uint64(32)).astype(np.int64)


def partitions(
    tables: Iterable[pa.Table], *, by: Sequence[str], rows: int, folder: Path, width: int = 1
) -> Iterator[pa.Table]:
    """Regroup about `rows` rows so that equal values of `by` share a table. Tables come in order of `hash_rows`.

    `width` is how many times wider than a mention a row is.
    """
    count = min(rows * width // PARTITION_ROWS + 1, MAX_PARTITIONS)
    paths = [folder / f"{'-'.join(by)}.{number}.arrow" for number in range(count)]
    options = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
    writers = {}
    with ExitStack() as stack:
        for table in _at_least(PARTITION_ROWS // (2 * width), tables):
            numbers = (hash_rows(table, by) * count >> 32).astype(np.int16)
            ordered = table.take(np.argsort(numbers, kind="stable"))
            sizes = np.bincount(numbers, minlength=count)
            for number, end in enumerate(np.cumsum(sizes)):
                if number not in writers:
                    sink = stack.enter_context(pa.OSFile(str(paths[number]), "wb"))
                    writers[number] = stack.enter_context(pa.ipc.new_stream(sink, table.schema, options=options))
                writers[number].write_table(ordered.slice(end - sizes[number], sizes[number]))
    for number in writers:
        with pa.OSFile(str(paths[number])) as source:
            table = pa.ipc.open_stream(source).read_all().combine_chunks()
        paths[number].unlink()
        if len(table):
            yield table


def _at_least(rows: int, tables: Iterable[pa.Table]) -> Iterator[pa.Table]:
    """Join small tables, so that the slices written to each partition are not tiny."""
    held: list[pa.Table] = []
    for table in tables:
        held.append(table)
        if sum(map(len, held)) >= rows:
            yield pa.concat_tables(held).combine_chunks()
            held = []
    if held:
        yield pa.concat_tables(held).combine_chunks()


def aggregate(table: pa.Table, by: Sequence[str], **how: str) -> pa.Table:
    """Group by `by`, keeping column names. `first` and `list` follow the order of the rows."""
    grouped = table.group_by(by, use_threads=False).aggregate(list(how.items()))
    return grouped.rename_columns({f"{column}_{function}": column for column, function in how.items()})
