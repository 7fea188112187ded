"""Tables that people edit: read as spreadsheets save them, and written so that no cell runs as a formula."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, TextIO
from unicodedata import normalize

from abbrmine.errors import InputError
from abbrmine.storage.cells import guard, unguard
from abbrmine.storage.files import Readable, StrPath, atomic, open_text
from abbrmine.storage.workbooks import WORKBOOKS, Row, read_workbook

MAX_LINE_CHARACTERS = 50_000_000
HEADER_LINES = 50
_SEPARATORS = "|,;\t"  # the later wins a tie
_UNDECODED = re.compile("[\udc80-\udcff]")
# Scripts write TSV without quoting, so a cell may well be: "Hello," she said.
_OPENS_WITH_QUOTATION = re.compile(r'"(?<![^\t]")[^"\t\n]++"[^"\t\n][^\t\n]*+')

Columns = Mapping[str, Sequence[str]]  # for each name, the headings that mean it


class Header(NamedTuple):
    line: int
    separator: str
    cells: list[str]


def write_sheet(path: StrPath, header: Sequence[str], rows: Iterable[Sequence[object]], **options: Any) -> None:
    with atomic(path) as partial, partial.open("w", encoding="utf-8", newline="") as file:
        write_rows(file, header, rows, **options)


def write_rows(
    file: TextIO,
    header: Sequence[str],
    rows: Iterable[Sequence[object]],
    *,
    separator: str = "\t",
    for_excel: bool = False,
) -> None:
    """Excel needs a byte-order mark, and takes 1E5 for a number. Scripts are better off with neither mended."""
    file.write("\ufeff" * for_excel)
    writer = csv.writer(file, delimiter=separator, lineterminator="\n")
    writer.writerow(header)
    writer.writerows([guard(cell, values=for_excel) if isinstance(cell, str) else cell for cell in row] for row in rows)


def read_sheet(
    path: StrPath,
    columns: Columns,
    *,
    optional: Sequence[str] = (),
    code_pages: Sequence[str] = (),
    or_first_columns: bool = False,
) -> Iterator[tuple[str, dict[str, str]]]:
    """Yield the place, for messages, and the cells of each filled row of a text file or a workbook.

    With `or_first_columns`, a table that has none of these headings has these columns first, in order.
    """
    required = [name for name in columns if name not in optional]
    wanted = _Wanted(columns, required, or_first_columns)
    in_workbook, has_table = Path(path).suffix.lower() in WORKBOOKS, False
    for table in _workbook_tables(path, wanted) if in_workbook else _text_tables(path, wanted, code_pages):
        has_table, places = True, _places(table.header, columns)
        for number, cells in table.rows:
            if _places(cells, columns) == places or (len(cells) == 1 and cells[0].startswith("#")):
                continue  # a header repeated by joining files, or a comment
            row = {name: unguard(cells[place].strip()) if place < len(cells) else "" for name, place in places.items()}
            if any(row.values()):
                yield f"{table.place} {number}", row
    if not has_table:
        lack = "no sheet with a header row" if in_workbook else f"no header row in its first {HEADER_LINES} lines"
        separated = "" if in_workbook else ", separated by tabs, commas or semicolons"
        raise InputError(f"{path} has {lack}. Add one that names the columns {' and '.join(required)}{separated}.")


class _Table(NamedTuple):
    place: str  # a row's number completes it
    header: list[str]
    rows: Iterable[Row]


class _Wanted(NamedTuple):
    columns: Columns
    required: list[str]
    or_first_columns: bool

    def is_header(self, cells: Sequence[str]) -> bool:
        return _places(cells, self.columns).keys() >= set(self.required)

    def supposed_header(self, width: int) -> list[str]:
        return [*(self.columns[name][0] for name in self.required), *[""] * (width - len(self.required))]


def _text_tables(path: StrPath, wanted: _Wanted, code_pages: Sequence[str]) -> Iterator[_Table]:
    with open_text(path, code_pages) as file:
        lines = read_lines(path, file)
        start = list(islice(lines, HEADER_LINES))
        header = next((row for row in headers(start) if wanted.is_header(row.cells)), None)
        if not header and wanted.or_first_columns:
            shapes = Counter((row.separator, len(row.cells)) for row in headers(start) if len(row.cells) > 1)
            for (separator, width), _ in shapes.most_common(1):
                header = Header(0, separator, wanted.supposed_header(width))
        if header:
            yield _Table(f"{path}, line", header.cells, rows_under(path, header, chain(start[header.line :], lines)))


def _workbook_tables(path: StrPath, wanted: _Wanted) -> Iterator[_Table]:
    """A sheet without the header holds notes, unless no sheet has one."""
    sheets = [(f"{path}, sheet {name!r}, row", rows) for name, rows in read_workbook(path)]
    starts = [
        next((at for at, row in enumerate(rows[:HEADER_LINES]) if wanted.is_header(row[1])), None) for _, rows in sheets
    ]
    for (place, rows), at in zip(sheets, starts, strict=True):
        if at is not None:
            yield _Table(place, rows[at][1], rows[at + 1 :])
        elif wanted.or_first_columns and set(starts) == {None}:
            yield _Table(place, wanted.supposed_header(0), rows)


def heading_key(cell: str) -> str:
    """A column's name without its case, spacing or punctuation."""
    return re.sub(r"[\W_]", "", normalize("NFKC", cell)).casefold()


def read_lines(path: Readable, file: TextIO) -> Iterator[str]:
    """The lines of a file from `open_text`, checked for their length and encoding."""
    for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_CHARACTERS + 1), ""), 1):
        if len(line) > MAX_LINE_CHARACTERS:
            raise InputError(f"{path}, line {number}: longer than {MAX_LINE_CHARACTERS:,} characters. Split it.")
        if not line.isascii() and _UNDECODED.search(line):
            raise InputError(f"{path}, line {number}: the file mixes encodings. Save it as UTF-8.")
        yield line.lstrip("\ufeff").removesuffix("\x1a")  # marks that Windows tools leave around joined files


def headers(lines: Sequence[str]) -> Iterator[Header]:
    """Each way to read each line as a header, those with more cells first. A title may stand above the true one."""
    csv.field_size_limit(MAX_LINE_CHARACTERS)
    for number, line in enumerate(lines, 1):
        for separator in sorted(_SEPARATORS, key=lambda mark: (mark == "\t" and mark in line, line.count(mark)))[::-1]:
            yield Header(
                number, separator, next(csv.reader([line], delimiter=separator, skipinitialspace=True)) or [""]
            )


def rows_under(path: Readable, header: Header, lines: Iterable[str]) -> Iterator[Row]:
    """Yield the line number and cells of the rows in `lines`, which follow the header."""
    if header.separator == "\t":
        lines = (_OPENS_WITH_QUOTATION.sub(_quoted, line) if '"' in line else line for line in lines)
    reader = csv.reader(lines, delimiter=header.separator, skipinitialspace=True, strict=True)
    while True:
        number = header.line + reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            raise InputError(
                f"{path}, line {number}: a cell opens with a quote but does not end with one ({error}). "
                "Put quotes around the whole cell and double those inside it."
            ) from error
        if any(cell.strip() for cell in cells[len(header.cells) :]):
            raise InputError(
                f"{path}, line {number}: {len(cells)} cells under a header of {len(header.cells)}. "
                f"Put quotes around a cell that contains {header.separator!r}."
            )
        yield number, cells


def _quoted(cell: re.Match[str]) -> str:
    return '"' + cell[0].replace('"', '""') + '"'


def _places(cells: Sequence[str], columns: Columns) -> dict[str, int]:
    headings = list(map(heading_key, cells))
    found = {name: [headings.index(word) for word in words if word in headings] for name, words in columns.items()}
    return {name: places[0] for name, places in found.items() if places}
