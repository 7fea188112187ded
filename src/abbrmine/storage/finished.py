"""Opening a finished dictionary, which a user may have moved, cut short or mistaken for another file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa

from abbrmine.errors import InputError
from abbrmine.storage.files import StrPath, reading
from abbrmine.storage.schemas import ADDED_IN_VERSION_2
from abbrmine.storage.tables import open_table

DICTIONARY_FILE, UNDEFINED_FILE = "dictionary.parquet", "undefined.parquet"
_BATCH_ROWS = 5_000  # small, as a batch becomes Python objects


def find_dictionary(path: StrPath) -> Path:
    """The dictionary that `path` means: the file itself, or the one in that folder."""
    path = Path(path).expanduser()
    file = path / DICTIONARY_FILE if path.is_dir() else path
    if file.exists():
        return file
    if below := sorted(path.glob(f"*/{DICTIONARY_FILE}")):
        raise InputError(f"{file} does not exist. Name the folder of one corpus, such as {below[0].parent}.")
    raise InputError(f"{file} does not exist. Name the folder that `abbrmine mine --out` wrote.")


@contextmanager
def _readable(path: StrPath, schema: pa.Schema) -> Iterator[None]:
    with reading(path):
        try:
            yield
        except (pa.ArrowException, KeyError, ValueError) as error:
            if isinstance(error, MemoryError):
                raise
            name = schema.metadata[b"abbrmine.table"].decode()
            raise InputError(
                f"{path} is damaged, or is not abbrmine's {name}.parquet. Check the path, or mine the documents again."
            ) from error


def row_count(path: StrPath, schema: pa.Schema) -> int:
    with _readable(path, schema), open_table(path, schema) as file:
        return int(file.metadata.num_rows)


def stream(
    path: StrPath, schema: pa.Schema, columns: Sequence[str] | None = None, *, limit: int | None = None
) -> Iterator[pa.Table]:
    """Yield the first `limit` rows in small tables. What an earlier version of the format lacks is null."""
    wanted = pa.schema([schema.field(name) for name in columns or schema.names])
    with _readable(path, schema), open_table(path, schema) as file:
        left = file.metadata.num_rows if limit is None else limit
        later = [name for name in wanted.names if name in ADDED_IN_VERSION_2 and name not in file.schema_arrow.names]
        stored = [name for name in wanted.names if name not in later]
        for batch in file.iter_batches(_BATCH_ROWS, columns=stored, use_threads=False):
            table = pa.table(batch).slice(0, left)
            for name in later:
                table = table.append_column(name, pa.nulls(len(table)))
            table = table.select(wanted.names).cast(wanted)
            table.validate(full=True)  # Parquet does not notice damaged text
            yield table
            if (left := left - len(table)) <= 0:
                return


def load(path: StrPath, schema: pa.Schema, columns: Sequence[str] | None = None) -> pa.Table:
    tables = list(stream(path, schema, columns))
    return pa.concat_tables(tables) if tables else schema.empty_table().select(columns or schema.names)


def read_rows(path: StrPath, schema: pa.Schema, rows: Sequence[int]) -> list[dict[str, Any]]:
    """The rows with these ascending numbers, read no further than the last."""
    found: list[dict[str, Any]] = []
    start = 0
    for table in stream(path, schema, limit=rows[-1] + 1) if rows else ():
        if inside := [row - start for row in rows if start <= row < start + len(table)]:
            found += table.take(inside).to_pylist()
        start += len(table)
    return found
