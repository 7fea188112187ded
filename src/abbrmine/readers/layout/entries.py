"""The entries of a glossary that is typed as lines, not as a table."""

import re
from collections.abc import Sequence

from abbrmine.readers.layout.tables import has_capitals, looks_short, spells

_NEARBY = 4  # lines
_ENTRY = re.compile(r"([^\W_][\w.&/+-]{0,15}+)(?: *+[=＝：]|:\s|\t| +[-–—]{1,2} )\s*+(?=\w)")
_ALIGNED = re.compile(r"(\S{2,16}+)(?<![,:;)])(\s++)(\w.*)")


def starts_entry(line: str) -> bool:
    """Whether a line opens as a glossary's do: `GEF: ...`, `GEF - ...` or `kg = ...`."""
    entry = _ENTRY.match(line)
    return entry is not None and ("=" in entry[0] or has_capitals(entry[1]))


def completes_entry(line: str, following: str) -> bool:
    """Whether `line` is an entry whose long form needs the next line to spell the short one."""
    entry = _ENTRY.match(line)
    if entry is None or not has_capitals(entry[1]):
        return False
    short, long = entry[1], line[entry.end() :]
    return not spells(short, long) and spells(short, f"{long} {following.split(maxsplit=1)[0]}")


def mark_entries(lines: Sequence[str]) -> list[str]:
    """Put `=` into the rows of an abbreviation list that only white space divides, as in `GEF   Global ...`."""
    rows = {at: row for at, line in enumerate(lines) if (row := _ALIGNED.match(line))}
    sure = {
        at: row[1]
        for at, row in rows.items()
        if has_capitals(row[1]) and looks_short(row[1]) and (spells(row[1], row[3]) or _runs_on(lines, at, row))
    }
    marked = list(lines)
    for at in {near for each in sure for near in _around(each)} & rows.keys():
        short, gap, long = rows[at].groups()
        others = {sure[near] for near in _around(at) if near in sure} - {short}
        # In prose, too, a line may start with a short form and go on with the same letters. A list has several.
        if at in sure:
            is_entry = bool(others) or gap != " "
        else:
            is_entry = len(others) > 1 and looks_short(short) and (has_capitals(short) or spells(short, long))
        if is_entry:
            marked[at] = f"{short} = {long}"
    return marked


def _around(at: int) -> range:
    return range(at - _NEARBY, at + _NEARBY + 1)


def _runs_on(lines: Sequence[str], at: int, row: re.Match[str]) -> bool:
    following = lines[at + 1].split(maxsplit=1)[:1] if at + 1 < len(lines) else []
    return bool(following) and not has_capitals(following[0]) and spells(row[1], f"{row[3]} {following[0]}")
