"""Lists of abbreviations set in two columns, with only spaces or a row of dots between the forms."""

import re
from collections.abc import Iterator

from abbrmine.extractors.neural.joints import DASH, Site, rightwards
from abbrmine.extractors.neural.shorts import CAPITAL, could_be_short
from abbrmine.text.scripts import starts_cjk

_ENTRY = re.compile(
    rf"\n[ \t]{{0,20}}+((?={CAPITAL}\S{{0,4}}?{CAPITAL})\w(?:[\w/&-]|\.(?!\.\.)){{1,15}}+)([ \xa0.…]{{1,120}}+)(?=\w)"
    r"[^\n]*+"
)


def glossary_lines(text: str) -> Iterator[Site]:
    """One space is enough only beside another such line, since a line of prose may open with a short form too."""
    lines = list(_ENTRY.finditer("\n" + text))
    starts, ends = {line.start() for line in lines}, {line.end() for line in lines}
    for line in lines:
        short, after = (line.start(1) - 1, line.end(1) - 1), line.end(2) - 1
        listed = line.start() in ends or line.end() in starts
        if (listed or len(line[2]) > 1) and line[2] != ". " and not starts_cjk(line[1]) and could_be_short(line[1]):
            yield rightwards(text, short, after, DASH, line.end() - 1 if line.end() in starts else len(text))
