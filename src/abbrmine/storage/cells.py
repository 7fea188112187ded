"""Cells that a spreadsheet neither runs nor rewrites."""

import re

from abbrmine.terminal import harmless

# The months as Excel abbreviates them in English, German, French, Italian, Spanish and Russian.
MONTH = (
    "(?:jan|janv|gen|ene|feb|févr?|mar|mär|mrz|mars|march|apr|april|avr|abr|may|mai|mag|jun|june|juni|juin|giu"
    "|jul|july|juli|juil|lug|aug|août|ago|sep|sept|set|oct|okt|ott|nov|dec|dez|déc|dic"
    "|янв|фев|мар|апр|май|июн|июл|авг|сен|окт|ноя|дек)"
)
_NUMBER = r"[($€£]?[.,]?\d[\d.,:/ -]*(?:e[+-]?\d+|%|€|\)| [ap]m?)?"
_VALUE = rf"(?:{_NUMBER}|{MONTH}[-./ ]?\d[\d,/ -]*|\d+[-./ ]*{MONTH}[\d/ -]*|true|false)\Z"
_FORMULA = re.compile(r"'*[=+\-@\t]")
_FORMULA_OR_VALUE = re.compile(rf"{_FORMULA.pattern}|'*{_VALUE}", re.IGNORECASE)
# Where the list separator is a semicolon, Excel starts a cell at each one, even inside the quotes of a CSV file.
_INNER_FORMULA = r"""(?=['"]*[=+\-@])"""


def guard(text: str, *, values: bool = True) -> str:
    """Put an apostrophe before a formula and, with `values`, before what would turn into a number or a date."""
    text = re.sub(f";{_INNER_FORMULA}", ";'", harmless(text, keep="\t\n"))
    return f"'{text}" if (_FORMULA_OR_VALUE if values else _FORMULA).match(text) else text


def unguard(cell: str) -> str:
    if "'" not in cell:
        return cell
    return re.sub(f";'{_INNER_FORMULA}", ";", cell[cell[0] == "'" and bool(_FORMULA_OR_VALUE.match(cell)) :])
