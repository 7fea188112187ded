"""The reviewer's file: finding it, and starting one. Nothing here changes a file that exists."""

import os
import re
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from abbrmine.errors import InputError
from abbrmine.miner.entries.sheet import COLUMNS, cells
from abbrmine.miner.review.verdicts import HEADINGS
from abbrmine.storage.files import StrPath
from abbrmine.storage.spreadsheets import write_sheet
from abbrmine.storage.workbooks import WORKBOOKS

MAX_STARTING_ROWS = 50_000  # the sheet is read on every run
_TEXT = (".tsv", ".csv", ".txt")
_UNREADABLE = (".numbers", ".fods", ".xlsb", ".gsheet")
_VERDICT_HEADING = re.compile(rf'(^|[\t,;|])[" ]*({"|".join(HEADINGS["verdict"])})[" ]*($|[\t,;|])', re.IGNORECASE)


def _has_review_name(path: Path, stem: str) -> bool:
    """Windows hides extensions, so "Save as" often makes review.tsv.txt."""
    names = {f"{stem}{first}".casefold() for first in ("", *_TEXT)}
    return path.stem.casefold() in names and path.suffix.lower() in (*_TEXT, *WORKBOOKS, *_UNREADABLE)


def find_review(folder: StrPath, stem: str = "review") -> list[Path]:
    """Every review file in `folder`: a sheet saved in a new format stands beside the one it was opened from."""
    files = Path(folder).iterdir() if Path(folder).is_dir() else ()
    found = sorted(path for path in files if _has_review_name(path, stem) and not path.is_dir())
    for path in found:
        if path.suffix.lower() in _UNREADABLE:
            raise InputError(f"{path} is in a format that cannot be read. Export it as {stem}.csv, and move it away.")
    return found


def is_review(path: Path, folder: Path) -> bool:
    """Whether `path` has the name of `folder`'s review file, or is a sheet with a verdict column anywhere."""
    if _has_review_name(path, "review") and path.parent.resolve() == folder.resolve():
        return True
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(20_000).replace(b"\0", b"").decode("ascii", "ignore")  # the headings are ASCII, in UTF-16 too
    return any(
        _VERDICT_HEADING.search(line) and any(word in line.lower() for word in HEADINGS["short"])
        for line in start.splitlines()
    )


def start_review(entries: pa.Table, path: StrPath) -> bool:
    """Write the best entries beside an empty verdict column, unless a review file exists. Say whether it wrote."""
    path = Path(path)
    if os.path.lexists(path) or find_review(path.parent, path.stem):
        return False
    best = pc.sort_indices(entries, [("score", "descending")])[:MAX_STARTING_ROWS]
    wanted = [name for name in (*COLUMNS[:5], "evidence", "share") if name in entries.column_names]
    batches = entries.select(wanted).take(best).to_batches(5_000)
    rows = (["", *cells(entry)] for batch in batches for entry in batch.to_pylist())
    separator = "," if path.suffix.lower() == ".csv" else "\t"
    write_sheet(path, ("verdict", *COLUMNS), rows, separator=separator, for_excel=True)
    return True
