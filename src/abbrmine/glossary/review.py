"""The reviewer's file: finding it, starting one, and applying its verdicts. Nothing here changes an existing file."""

import logging
import os
import re
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from abbrmine.errors import InputError
from abbrmine.glossary.plain import plain
from abbrmine.glossary.sheets import COLUMNS, MONTH, WORKBOOKS, cells, write_cells
from abbrmine.glossary.verdicts import HEADINGS, Review, Verdict, read_review
from abbrmine.storage.files import StrPath, atomic
from abbrmine.text.keys import long_key, short_key

__all__ = ["Review", "apply_review", "find_review", "is_review", "read_review", "start_review"]

logger = logging.getLogger(__name__)
MAX_STARTING_ROWS = 50_000  # the sheet is read on every run
_TEXT = (".tsv", ".csv", ".txt")
_UNREADABLE = (".numbers", ".fods", ".xlsb", ".gsheet")
# What a spreadsheet leaves of a form that it took for a date, number or formula, or had no code for.
_REWRITTEN = re.compile(
    rf"^(\d+[-. ]+{MONTH}\.?(-\d+)?|{MONTH}[-. ]+\d\d|\d+[-./]\d+[-./]\d+|[\d.,]+E[+-]\d+|#\w+[?!]|#{{3,}})$"
    r"|^\?|\?[?\w]|\ufffd",
    re.IGNORECASE,
)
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
    wanted = [name for name in (*COLUMNS[:5], "evidence") if name in entries.column_names]
    batches = entries.select(wanted).take(best).to_batches(5_000)
    rows = (["", *cells(entry)] for batch in batches for entry in batch.to_pylist())
    with atomic(path) as partial, partial.open("w", encoding="utf-8", newline="") as file:
        write_cells(file, ("verdict", *COLUMNS), rows, separator="," if path.suffix.lower() == ".csv" else "\t")
    return True


def apply_review(entries: pa.Table, kept: NDArray[np.bool_], review: Review) -> pa.Table:
    """The rows that stay, in their order, and then the accepted pairs that `entries` lacks."""
    if not review:
        return entries.filter(kept)
    stays, scores = np.array(kept, dtype=bool), entries["score"].to_numpy().copy()
    matched: set[Verdict] = set()
    corrected: dict[int, list[str]] = {}
    for row, short, spellings in _under_review(entries, review):
        keys = [long_key(plain(spelling)) for spelling in spellings]
        accepted, rejected = (
            [pairs[key] for key in keys if key in pairs]
            for pairs in (review.accepted.get(short, {}), review.rejected.get(short, {}))
        )
        matched.update(accepted, rejected)
        if accepted:
            stays[row], scores[row] = True, 1
            if rejected:  # both forms are variants of this entry, so it keeps its counts and evidence
                wrong = {long_key(verdict.long) for verdict in rejected}
                others = (spelling for spelling, key in zip(spellings, keys, strict=True) if key not in wrong)
                corrected[row] = list(dict.fromkeys([accepted[0].long, *others]))
        elif rejected or short in review.rejected_shorts:
            stays[row] = False
    _warn_of_idle_rejections(review, matched)
    entries = _with_column(entries, "score", pa.array(scores)).filter(stays)
    if corrected:
        changed = np.isin(np.flatnonzero(stays), list(corrected))
        entries = _with_rows(entries, "long", changed, [variants[0] for variants in corrected.values()])
        entries = _with_rows(entries, "variants", changed, list(corrected.values()))
    absent = [verdict for pairs in review.accepted.values() for verdict in pairs.values() if verdict not in matched]
    return pa.concat_tables([entries, pa.Table.from_pylist(list(map(_new_entry, absent)), entries.schema)])


def _under_review(entries: pa.Table, review: Review) -> list[tuple[int, str, list[str]]]:
    """The number, short key and spellings of each row whose short form has a verdict. Others stay in Arrow."""
    judged = {*review.accepted, *review.rejected, *review.rejected_shorts}
    shorts = pc.unique(entries["short"]).to_pylist()
    keys = {short: key for short in shorts if (key := short_key(plain(short))) in judged}
    wanted = pc.is_in(entries["short"], pa.array(list(keys), entries["short"].type))
    columns = (entries[name].filter(wanted).to_pylist() for name in ("short", "long", "variants"))
    rows = zip(np.flatnonzero(wanted.to_numpy()).tolist(), *columns, strict=True)
    return [(row, keys[short], list(dict.fromkeys([long, *(variants or ())]))) for row, short, long, variants in rows]


def _with_column(table: pa.Table, name: str, values: pa.Array) -> pa.Table:
    return table.set_column(table.column_names.index(name), table.field(name), values)


def _with_rows(table: pa.Table, name: str, changed: NDArray[np.bool_], values: list[Any]) -> pa.Table:
    """Arrow's `replace_with_mask` does not take lists."""
    both = pa.chunked_array([*table[name].chunks, pa.array(values, table[name].type)])
    sources = np.where(changed, len(table) + np.cumsum(changed) - 1, np.arange(len(table)))
    return _with_column(table, name, both.take(sources))


def _new_entry(verdict: Verdict) -> dict[str, Any]:
    for form in (verdict.short, verdict.long):
        if _REWRITTEN.search(form):
            raise InputError(
                f"{verdict.place}: the spreadsheet seems to have changed a form into {form!r}. "
                "Format the cell as text, type the form again, and save the file as UTF-8."
            )
    return {"short": verdict.short, "long": verdict.long, "score": 1.0, "documents": 0, "variants": [verdict.long]}


def _warn_of_idle_rejections(review: Review, matched: set[Verdict]) -> None:
    """No error, as the pair may have left with its document. But a slip in typing would let a wrong entry stay."""
    idle = [verdict for pairs in review.rejected.values() for verdict in pairs.values() if verdict not in matched]
    idle += [verdict for verdict in review.rejected_shorts.values() if _REWRITTEN.search(verdict.short)]
    if idle:
        first, others = idle[0], f" (nor do {len(idle) - 1:,} more)" if len(idle) > 1 else ""
        logger.warning(
            "%s: the rejection of %s matches no entry%s. Check its spelling, unless its document is gone.",
            first.place,
            f"{first.short} = {first.long}" if first.long else first.short,
            others,
        )
