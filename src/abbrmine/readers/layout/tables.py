"""Tables as lines of text. A row of an abbreviation table becomes `SF = long form`, which the extractors read."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from abbrmine.readers.headings import names_abbreviations

_MAX_SHORT = 16
_MAX_COLUMNS = 8  # in which the two forms are sought
_SAMPLE_ROWS = 300
_WORD = re.compile(r"[^\W_]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_EXPLANATION = re.compile(r"[.;:]\s|[(（。]|\s[-–—]\s")
_SEPARATORS = " :：=–—-"


def has_capitals(form: str) -> bool:
    return not form[1:].islower() and sum(map(str.isupper, form)) > 1


def looks_short(cell: str) -> bool:
    """Two capitals, as in GEF or GmbH, or a few letters such as kg, Kfz, approx. or 東大."""
    if not 1 < len(cell) <= _MAX_SHORT or not cell[0].isalnum() or not any(map(str.isalpha, cell)):
        return False
    words, capitals = cell.split(), sum(map(str.isupper, cell))
    if len(words) > 1:
        return len(words) <= 3 and (2 * capitals >= len(cell) or all(word.endswith(".") for word in words))
    return capitals >= 2 or len(cell) <= 4 or cell.endswith(".")


def spells(short: str, long: str) -> bool:
    """Whether `long` starts with the first letter of `short` and has the others in order, without just repeating it."""
    letters, words = "".join(_words(short)), _words(long[:200])
    if not letters or not words or len(long) < len(short) + 2 or letters == words[0]:
        return False
    words = words[: 2 * len(letters) + 2]
    if words[0][0] != letters[0] and len(words[0]) <= 3:  # an article
        words = words[1:]
    rest = iter("".join(words))
    return next(rest, "") == letters[0] and all(letter in rest for letter in letters[1:] if letter.isalpha())


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower() if text.isascii() else _ACCENT.sub("", normalize("NFKD", text)).casefold())


def table_lines(rows: Sequence[Sequence[Sequence[str]]], title: str = "") -> list[str]:
    """A line for each row, whose cells are lists of paragraphs. `title` is the caption or heading above the table.

    The cells of other rows are set apart by bars, which join nothing.
    """
    rows = [row for row in rows if any(row)]
    firsts = [[cell[0].strip(_SEPARATORS) if cell else "" for cell in row[:_MAX_COLUMNS]] for row in rows]
    columns = _form_columns(firsts[:_SAMPLE_ROWS], title)
    lines = []
    for row, cells in zip(rows, firsts, strict=True):
        pairs = [pair for pair in columns if max(pair) < len(cells) and _could_define(cells[pair[0]], cells[pair[1]])]
        if pairs := pairs or _initials_beside(cells):
            lines += [f"{cells[short]} = {cells[long]}" for short, long in pairs]
            used = {place for pair in pairs for place in pair}
            row = [cell[place in used :] for place, cell in enumerate(row)]
        if max(map(len, row)) > 1:  # the table lays out a page
            lines += [paragraph for cell in row for paragraph in cell]
        elif any(row):
            lines.append(" | ".join(cell[0] for cell in row if cell))
    return lines


def _could_define(short: str, long: str) -> bool:
    if not looks_short(short) or len(long) <= len(short) or names_abbreviations(short):
        return False
    return not short.istitle() or spells(short, long)  # not the "Term" of a header


def _name(cell: str) -> list[str]:
    """The words of a cell, up to where an explanation begins."""
    return _words(_EXPLANATION.split(cell[:200], maxsplit=1)[0])


def _expands(short: str, cell: str) -> bool:
    """Whether the cell opens with a long form of `short`. A description is longer, or uses the short form."""
    letters, words = "".join(_words(short)), _name(cell)
    longest = len(letters) + 4 * has_capitals(short)
    return (
        0 < len(words) <= longest
        and short not in cell[:200].partition("(")[0]
        and letters not in words
        and sum(map(str.isalpha, letters)) > 1
        and spells(short, " ".join(words))
    )


def _initials_beside(cells: Sequence[str]) -> list[tuple[int, int]]:
    """In any table, such as a glossary of terms, three capitals beside the words that they start are no accident."""
    for short, cell in enumerate(cells):
        if 2 < len(cell) <= _MAX_SHORT and cell.isupper() and cell.isalpha():
            for long in (short + 1, short - 1):
                words = _name(cells[long]) if 0 <= long < len(cells) else []
                if any(
                    "".join(word[0] for word in words if len(word) > small) == "".join(_words(cell))
                    for small in (0, 2, 3)
                ):
                    return [(short, long)]
    return []


def _form_columns(rows: Sequence[Sequence[str]], title: str) -> list[tuple[int, int]]:
    """The columns of short forms, each with that of its long forms. A table may set two lists side by side."""
    width = max(map(len, rows), default=0)
    rows = [
        [*row, *[""] * (width - len(row))] for row in rows if sum(map(bool, row)) > 1
    ]  # not the letter of a section
    ranked = []
    for short in range(width):
        shorts = [row for row in rows if looks_short(row[short])]
        half = (sum(bool(row[short]) for row in rows) - 1) / 2  # one row may be the header
        headed = any(names_abbreviations(row[short]) for row in rows[:2])
        for long in range(width) if shorts else ():
            pairs = {(row[short], row[long]) for row in shorts if _could_define(row[short], row[long])}
            expanded = {form for form, cell in pairs if _expands(form, cell)}
            evident = len(expanded) >= half and (len(expanded) > 1 or any(map(has_capitals, expanded)))
            if evident or ((headed or names_abbreviations(title)) and pairs and len(pairs) >= half):
                ranked.append((-len(expanded), not headed, abs(long - short), long < short, short, long))
    columns: list[tuple[int, int]] = []
    for *_, short, long in sorted(ranked):
        if not any({short, long} & {*pair} for pair in columns):
            columns.append((short, long))
    return sorted(columns)
