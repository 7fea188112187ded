"""Documents as the rows of a CSV or TSV table."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from abbrmine.documents import Document
from abbrmine.errors import InputError
from abbrmine.readers.headings import find_column, find_text_column, no_text_column
from abbrmine.storage.files import Readable, open_text
from abbrmine.storage.spreadsheets import HEADER_LINES, Header, headers, heading_key, read_lines, rows_under

_MAX_HEADING = 60  # characters; a longer cell is a document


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
