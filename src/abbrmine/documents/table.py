"""Writing the documents table, and reading it in shards.

The table is a list of Parquet parts. A shard is a range of consecutive rows, so every shard count gives the same
documents in the same order.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from abbrmine.errors import InputError
from abbrmine.storage.files import StrPath
from abbrmine.storage.schemas import DOCUMENTS
from abbrmine.storage.tables import TableWriter, open_table


def add_document(writer: TableWriter, name: str, text: str) -> bool:
    """Add a document unless it is blank, and say whether it was added."""
    if not text or text.isspace():
        return False
    writer.add((name, text), characters=len(text))
    return True


def shard_rows(parts: Sequence[StrPath], shard: int, shards: int, *, source: str) -> range:
    """The rows of one shard. Shards hold about equally much text."""
    groups = []
    for part in parts:
        metadata = open_table(part, DOCUMENTS).metadata
        groups += [
            (group.total_byte_size, group.num_rows) for group in map(metadata.row_group, range(metadata.num_row_groups))
        ]
    if not groups:
        raise InputError(f"{source} holds no text: the corpus is empty. Point the corpus at documents or articles.")
    sizes, rows = np.cumsum([(0, 0), *groups], axis=0).T
    start, stop = np.interp(sizes[-1] * np.array([shard, shard + 1]) / shards, sizes, rows).round()
    return range(int(start), int(stop))


def read_documents(parts: Sequence[StrPath], rows: range) -> Iterator[tuple[int, str, str]]:
    """Yield the row, id and text of the documents in `rows`."""
    first = 0
    for part in parts:
        file = open_table(part, DOCUMENTS)
        for group in range(file.num_row_groups):
            size = file.metadata.row_group(group).num_rows
            if wanted := range(max(rows.start, first), min(rows.stop, first + size)):
                table = file.read_row_group(group, use_threads=False).slice(wanted.start - first, len(wanted))
                yield from zip(wanted, table["id"].to_pylist(), table["text"].to_pylist(), strict=True)
            first += size


def read_texts(parts: Sequence[StrPath], rows: range) -> Iterator[tuple[int, str]]:
    return ((row, text) for row, _, text in read_documents(parts, rows))
