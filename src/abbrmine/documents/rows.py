"""Tables as lines of text. A row of an abbreviation table becomes `SF = long form`, which the extractors read."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from abbrmine.documents.headings import names_abbreviations

_MAX_SHORT = 16
_MAX_COLUMNS = 8  # in which the two forms are sought
_SAMPLE_ROWS = 300
_WORD = re.compile(r"[^\W_]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_SEPARATORS = " :：=–—-"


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

    The cells of other tables are set apart by bars, which join nothing.
    """
    rows = [row for row in rows if any(row)]
    firsts = [[cell[0].strip(_SEPARATORS) if cell else "" for cell in row] for row in rows]
    columns = _form_columns(firsts[:_SAMPLE_ROWS], title)
    lines = []
    for row, cells in zip(rows, firsts, strict=True):
        pairs = [pair for pair in columns if max(pair) < len(row) and _could_define(cells[pair[0]], cells[pair[1]])]
        if pairs:
            lines += [f"{cells[short]} = {cells[long]}" for short, long in pairs]
            used = {place for pair in pairs for place in pair}
            row = [cell[place in used :] for place, cell in enumerate(row)]
        if max(map(len, row)) > 1:  # the table lays out a page
            lines += [paragraph for cell in row for paragraph in cell]
        elif any(row):
            lines.append(" | ".join(cell[0] for cell in row if cell))
    return lines


def _could_define(short: str, long: str) -> bool:
    return looks_short(short) and len(long) > len(short) and not names_abbreviations(short)


def _form_columns(rows: Sequence[Sequence[str]], title: str) -> list[tuple[int, int]]:
    """The columns of short forms, each with that of its long forms. A table may set two lists side by side."""
    width = min(max(map(len, rows), default=0), _MAX_COLUMNS)
    rows = [[*row[:width], *[""] * (width - len(row))] for row in rows]
    ranked = []
    for short in range(width):
        shorts = [row for row in rows if looks_short(row[short])]
        headed = any(names_abbreviations(row[short]) for row in rows[:2])
        titled = names_abbreviations(title) and 2 * len(shorts) >= len(rows)
        for long in range(width):
            pairs = [(row[short], row[long]) for row in shorts if _could_define(row[short], row[long])]
            spelled = [pair for pair in pairs if spells(*pair)]
            # A word such as "Anna" or "cat" is spelled by chance too easily to count alone.
            sure = len(spelled) > 1 or any(sum(map(str.isupper, form)) > 1 for form, _ in spelled)
            if (sure and 2 * len(spelled) >= len(shorts)) or ((headed or titled) and 2 * len(pairs) >= len(shorts) > 0):
                ranked.append((-len(spelled), not headed, abs(long - short), long < short, short, long))
    columns: list[tuple[int, int]] = []
    for *_, short, long in sorted(ranked):
        if not any({short, long} & {*pair} for pair in columns):
            columns.append((short, long))
    return sorted(columns)
