"""The cells of a workbook."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from abbrmine.errors import InputError
from abbrmine.storage.files import StrPath, reading
from abbrmine.storage.plain import plain

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")

Row = tuple[int, list[str]]  # its number, and its cells


def read_workbook(path: StrPath) -> Iterator[tuple[str, list[Row]]]:
    """Yield each sheet's name and its filled rows. One stray cell can put a million empty rows between them."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with reading(path), Path(path).open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            for name in book.sheet_names:
                sheet = book.get_sheet_by_name(name)
                rows = enumerate(sheet.iter_rows() if sheet.height else (), 1)
                yield name, [(number, _shown(row)) for number, row in rows if row.count("") < len(row)]
    except CalamineError as error:
        raise InputError(
            f"{path} cannot be read as a workbook ({error}). Delete any stray cell far from the table, or save it as "
            "CSV UTF-8."
        ) from error


def _shown(row: Sequence[object]) -> list[str]:
    last = max(place for place, value in enumerate(row) if value != "")
    return [
        plain(str(int(value) if isinstance(value, float) and value.is_integer() else value))
        for value in row[: last + 1]
    ]
