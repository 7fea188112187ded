"""Entries as a sheet whose cells a spreadsheet neither runs nor rewrites, and such a sheet read back."""

import csv
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TextIO

from abbrmine.errors import InputError
from abbrmine.storage.files import StrPath, reading
from abbrmine.storage.plain import plain
from abbrmine.storage.spreadsheets import read_sheet

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")

# The months as Excel abbreviates them in English, German, French, Italian, Spanish and Russian.
MONTH = (
    "(?:jan|janv|gen|ene|feb|févr?|mar|mär|mrz|mars|march|apr|april|avr|abr|may|mai|mag|jun|june|juni|juin|giu"
    "|jul|july|juli|juil|lug|aug|août|ago|sep|sept|set|oct|okt|ott|nov|dec|dez|déc|dic"
    "|янв|фев|мар|апр|май|июн|июл|авг|сен|окт|ноя|дек)"
)
_NUMBER = r"[($€£]?[.,]?\d[\d.,:/ -]*(?:e[+-]?\d+|%|€|\)| [ap]m?)?"
_VALUE = rf"(?:{_NUMBER}|{MONTH}[-./ ]?\d[\d,/ -]*|\d+[-./ ]*{MONTH}[\d/ -]*|true|false)\Z"
# An apostrophe goes before a formula, and before what would turn into a number or a date, as 1E5 and SEPT2 do.
_AT_RISK = re.compile(rf"'*(?:[=+\-@]|{_VALUE})", re.IGNORECASE)
_GUARDED_VALUE = re.compile(rf"'(?![=+\-@])(?='*{_VALUE})", re.IGNORECASE)
# Where the list separator is a semicolon, Excel starts a cell at each one, even inside the quotes of a CSV file.
_INNER_FORMULA = r"""(?=['"]*[=+\-@])"""


def guard(text: str) -> str:
    text = re.sub(f";{_INNER_FORMULA}", ";'", plain(text))
    return f"'{text}" if _AT_RISK.match(text) else text


def _unguard(cell: str) -> str:
    """Undo `guard`, but for the apostrophe before a formula, which `read_sheet` has taken off."""
    return re.sub(f";'{_INNER_FORMULA}", ";", cell[1:] if _GUARDED_VALUE.match(cell) else cell)


def write_cells(file: TextIO, header: Sequence[str], rows: Iterable[Sequence[Any]], *, separator: str) -> None:
    """Without the byte-order mark, Excel reads UTF-8 as a legacy code page."""
    file.write("\ufeff")
    writer = csv.writer(file, delimiter=separator, lineterminator="\n")
    writer.writerow(header)
    writer.writerows([guard(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)


def read_cells(
    path: StrPath, columns: Mapping[str, Sequence[str]], code_pages: Sequence[str] = ()
) -> Iterator[tuple[str, dict[str, str]]]:
    """Yield the place, for messages, and the cells of each row of a text file or a workbook."""
    if Path(path).suffix.lower() in WORKBOOKS:
        rows = _read_workbook(path, columns)
    else:
        rows = ((f"{path}, line {line}", row) for line, row in read_sheet(path, columns, code_pages=code_pages))
    for place, row in rows:
        yield place, {name: _unguard(cell) if "'" in cell else cell for name, cell in row.items()}


def _read_workbook(path: StrPath, columns: Mapping[str, Sequence[str]]) -> Iterator[tuple[str, dict[str, str]]]:
    """Each sheet goes through the reader of text files, so that both find their header by the same rules."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with reading(path), Path(path).open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            sheets = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in book.sheet_names}
    except CalamineError as error:
        raise InputError(f"{path} cannot be read as a workbook ({error}). Save it as CSV UTF-8.") from error
    has_table = False
    for name, rows in sheets.items():
        with tempfile.NamedTemporaryFile("w", encoding="utf-8-sig", newline="") as copy:
            csv.writer(copy, delimiter="\t").writerows(map(_shown, row) for row in rows)
            copy.flush()
            try:
                table = list(read_sheet(copy.name, columns))
            except InputError:  # a sheet of notes: rows that we have just written can lack nothing but the header
                continue
        has_table = True
        yield from ((f"{path}, sheet {name!r}, row {line}", row) for line, row in table)
    if not has_table:
        raise InputError(f"{path} has no sheet with a header row. Add one that names {', '.join(columns)}.")


def _shown(value: object) -> str:
    return plain(str(int(value) if isinstance(value, float) and value.is_integer() else value))
