"""Tables that people edit: read as spreadsheets save them, and written so that no cell runs as a formula."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple, TextIO
from unicodedata import normalize

from abbrmine.errors import InputError
from abbrmine.storage.files import Readable, StrPath, atomic, open_text

MAX_LINE_CHARACTERS = 50_000_000
HEADER_LINES = 50
_SEPARATORS = "|,;\t"  # the later wins a tie
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_UNDECODED = re.compile("[\udc80-\udcff]")
# Scripts write TSV without quoting, so a cell may well be: "Hello," she said.
_OPENS_WITH_QUOTATION = re.compile(r'"(?<![^\t]")[^"\t\n]++"[^"\t\n][^\t\n]*+')


class Header(NamedTuple):
    line: int
    separator: str
    cells: list[str]


def write_sheet(path: StrPath, header: Sequence[str], rows: Iterable[Sequence[object]], *, bom: bool = False) -> None:
    """Write TSV. Excel needs `bom` to read anything but ASCII; scripts are better off without it."""
    with atomic(path) as partial, partial.open("w", encoding="utf-8-sig" if bom else "utf-8", newline="") as file:
        write_rows(file, header, rows)


def write_rows(file: TextIO, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(file, delimiter="\t", lineterminator="\n")
    writer.writerow(header)
    for row in rows:
        writer.writerow(f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row)


def read_sheet(
    path: StrPath, columns: Mapping[str, Sequence[str]], *, optional: Sequence[str] = (), code_pages: Sequence[str] = ()
) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield the line number and cells of each filled row. `columns` maps a name to the headings that mean it."""
    required = [name for name in columns if name not in optional]
    with open_text(path, code_pages) as file:
        lines = read_lines(path, file)
        start = list(islice(lines, HEADER_LINES))
        header = next((row for row in headers(start) if _places(row.cells, columns).keys() >= set(required)), None)
        if header is None:
            raise InputError(
                f"{path} has no header row in its first {HEADER_LINES} lines. Add one that names the columns "
                f"{' and '.join(required)}, separated by tabs, commas or semicolons."
            )
        places = _places(header.cells, columns)
        for number, cells in rows_under(path, header, chain(start[header.line :], lines)):
            if _places(cells, columns) == places or (len(cells) == 1 and cells[0].startswith("#")):
                continue  # a header repeated by joining files, or a comment
            row = {name: _unescape(cells[place]) if place < len(cells) else "" for name, place in places.items()}
            if any(row.values()):
                yield number, row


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


def rows_under(path: Readable, header: Header, lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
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


def _unescape(cell: str) -> str:
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _places(cells: Sequence[str], columns: Mapping[str, Sequence[str]]) -> dict[str, int]:
    headings = list(map(heading_key, cells))
    found = {name: [headings.index(word) for word in words if word in headings] for name, words in columns.items()}
    return {name: places[0] for name, places in found.items() if places}
