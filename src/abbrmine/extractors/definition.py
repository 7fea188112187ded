"""What an extractor returns."""

import re
from dataclasses import dataclass

_LINE_END_HYPHEN = re.compile(r"(?<=\S)[-‐\xad][ \r]*+\n\s*+(?=\S)")
_BREAK_IN_UNSPACED = re.compile(r"(?<=[\u3040-\u9fff])\r?\n(?=[\u3040-\u9fff])")
_WORD = re.compile(r"\w+")


@dataclass(frozen=True, slots=True)
class Definition:
    """One place where a text defines an abbreviation. The spans are character offsets that slice the text."""

    short: str
    long: str
    short_span: tuple[int, int]
    long_span: tuple[int, int]
    score: float


def define(text: str, short: tuple[int, int], long: tuple[int, int], score: float) -> Definition:
    """The forms are the spans' text, with white space made single spaces and broken words mended."""
    short_form, long_form = text[short[0] : short[1]], text[long[0] : long[1]]
    if "\n" in long_form:
        long_form = _LINE_END_HYPHEN.sub(lambda hyphen: _mend(hyphen, short_form), long_form)
        long_form = _BREAK_IN_UNSPACED.sub("", long_form)
    return Definition(
        " ".join(short_form.replace("-\n", "-").split()),
        " ".join(long_form.replace("\xad", "").split()),
        short,
        long,
        score,
    )


def _mend(hyphen: re.Match[str], short: str) -> str:
    """Keep a hyphen that was there before the line broke: beside a capital or digit, or before an initial in use."""
    text, mark = hyphen.string, hyphen[0][0]
    before, after = text[: hyphen.start()], text[hyphen.end() :]
    if before[-1].islower() and after[0].islower():
        initial = after[0]
        if short.lower().count(initial) <= sum(word[0] == initial for word in _WORD.findall((before + after).lower())):
            return ""
    return mark
