"""Tables that people edit: read as spreadsheets save them, and written so that no cell runs as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import TextIO

from abbrmine.errors import InputError
from abbrmine.storage.files import StrPath, atomic, open_text

MAX_CHARACTERS = 500_000_000
_HEADER_LINES = 50
_SEPARATORS = "\t;,|"
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_UNDECODED = re.compile("[\udc80-\udcff]")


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
    with open_text(path, code_pages) as file:
        text = file.read(MAX_CHARACTERS + 1)
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{path} has more than {MAX_CHARACTERS:,} characters. Use a smaller table.")
    if undecoded := _UNDECODED.search(text):
        line = text.count("\n", 0, undecoded.start()) + 1
        raise InputError(f"{path}, line {line}: the file mixes encodings. Save it as UTF-8.")
    lines = io.StringIO(text)
    header_line, separator, header = _find_header(path, lines, columns, optional)
    places = _places(header, columns)
    for number, cells in _rows(path, lines, separator, header_line):
        if _places(cells, columns) == places or (len(cells) == 1 and cells[0].startswith("#")):
            continue  # a header repeated by joining files, or a comment
        if any(cell.strip() for cell in cells[len(header) :]):
            raise InputError(
                f"{path}, line {number}: {len(cells)} cells under a header of {len(header)}. "
                f"Put quotes around a cell that contains {separator!r}."
            )
        row = {name: _unescape(cells[place]) if place < len(cells) else "" for name, place in places.items()}
        if any(row.values()):
            yield number, row


def _unescape(cell: str) -> str:
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _places(cells: Sequence[str], columns: Mapping[str, Sequence[str]]) -> dict[str, int]:
    headings = [re.sub(r"[\W_]", "", cell).casefold() for cell in cells]
    found = {name: [headings.index(word) for word in words if word in headings] for name, words in columns.items()}
    return {name: places[0] for name, places in found.items() if places}


def _find_header(
    path: StrPath, lines: Iterator[str], columns: Mapping[str, Sequence[str]], optional: Sequence[str]
) -> tuple[int, str, list[str]]:
    required = [name for name in columns if name not in optional]
    for number, line in enumerate(islice(lines, _HEADER_LINES), 1):
        for separator in _SEPARATORS:
            cells = line.rstrip("\n").split(separator)
            if _places(cells, columns).keys() >= set(required):
                return number, separator, cells
    raise InputError(
        f"{path} has no header row in its first {_HEADER_LINES} lines. Add one that names the columns "
        f"{' and '.join(required)}, separated by tabs, commas or semicolons."
    )


def _rows(path: StrPath, lines: Iterator[str], separator: str, before: int) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        number = before + reader.line_num + 1
        try:
            yield number, next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            raise InputError(
                f"{path}, line {number}: a cell opens with a quote but does not end with one ({error}). "
                "Put quotes around the whole cell and double those inside it."
            ) from error
