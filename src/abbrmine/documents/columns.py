"""Documents as the rows of a CSV, TSV or Parquet table."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from abbrmine.documents import Document
from abbrmine.documents.copies import unpacked
from abbrmine.documents.headings import find_column, find_text_column, no_text_column
from abbrmine.errors import InputError
from abbrmine.storage.files import Readable, check_unpacked, open_text
from abbrmine.storage.spreadsheets import HEADER_LINES, Header, headers, heading_key, read_lines, rows_under

_MAX_HEADING = 60  # characters; a longer cell is a document
_BATCH_BYTES = 8_000_000


def read_csv(path: Readable, code_pages: Sequence[str], column: str | None) -> Iterator[Document]:
    with open_text(path, code_pages) as file:
        lines = read_lines(path, file)
        start = list(islice(lines, HEADER_LINES))
        if not "".join(start).strip():
            return
        header, place = _header(path, start, column)
        ids, heading = find_column(header.cells, "id"), header.cells[place].strip()
        for number, cells in rows_under(path, header, chain(start[header.line :], lines)):
            cells += [""] * (len(header.cells) - len(cells))
            if any(map(str.strip, cells)) and cells[place].strip() != heading:  # joined files repeat their header
                yield (ids is not None and cells[ids].strip()) or f"{path}:{number}", cells[place]


def _header(path: Readable, lines: Sequence[str], column: str | None) -> tuple[Header, int]:
    rows = [row for row in headers(lines) if max(map(len, row.cells)) <= _MAX_HEADING or column]
    rows = [row for row in rows if any(map(heading_key, row.cells)) and not row.cells[0].startswith("sep=")]
    for number, row in enumerate(rows):
        place = find_text_column(row.cells, column)
        if place is not None and (column or not _is_data(row, place, rows[:number])):
            # With one column, commas are part of the text.
            return row._replace(separator="\t") if len(row.cells) == 1 else row, place
    raise InputError(f"{path}: {no_text_column(max(rows, key=_filled).cells if rows else [], column)}")


def _is_data(row: Header, place: int, above: Sequence[Header]) -> bool:
    """A cell that says "article" is no heading under a row as wide as its own. A title has fewer cells."""
    least = max(len(row.cells), 3 if heading_key(row.cells[place]) == "text" else 2)
    return any(_filled(other) >= least for other in above if other.separator == row.separator)


def _filled(row: Header) -> int:
    return sum(bool(cell.strip()) for cell in row.cells)


def read_parquet(path: Readable, column: str | None) -> Iterator[Document]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    def holds_text(kind: pa.DataType) -> bool:
        kind = kind.value_type if pa.types.is_dictionary(kind) else kind
        return kind in (pa.string(), pa.large_string(), pa.string_view(), pa.binary(), pa.large_binary(), pa.null())

    try:
        with unpacked(path) as plain, pq.ParquetFile(Path(plain), pre_buffer=False, buffer_size=1 << 20) as file:
            schema, metadata = file.schema_arrow, file.metadata
            place, ids = find_text_column(schema.names, column), find_column(schema.names, "id")
            texts = [at for at, field in enumerate(schema) if holds_text(field.type) and at != ids]
            if place is None and (column or len(texts) != 1):
                raise InputError(f"{path}: {no_text_column(schema.names, column)}")
            field = schema.field(texts[0] if place is None else place)
            if not holds_text(field.type):
                raise InputError(
                    f'{path}: "{field.name}" holds {field.type}. Name a column of text with --text-column.'
                )
            names = [field.name, *([] if ids is None else [schema.names[ids]])]
            packed = Path(path).stat().st_size
            size: int = sum(metadata.row_group(group).total_byte_size for group in range(metadata.num_row_groups))
            check_unpacked(path, packed, size)
            rows = min(1000, _BATCH_BYTES * metadata.num_rows // (size + 1) + 1)
            number, size = 0, 0
            for batch in file.iter_batches(rows, columns=names, use_threads=False):
                check_unpacked(path, packed, size := size + batch.nbytes)  # a repeated value is stored only once
                cells = batch[field.name].cast(pa.large_string()).to_pylist()
                for name, text in zip(
                    batch[names[-1]].to_pylist() if ids is not None else [None] * len(cells), cells, strict=True
                ):
                    number += 1
                    yield f"{path}:{number}" if name in (None, "") else str(name), text or ""
    except pa.ArrowException as error:
        fault = str(error).partition("\n")[0][:120]
        raise InputError(f"{path} is damaged, encrypted or not Parquet ({fault}). Export it again.") from error
