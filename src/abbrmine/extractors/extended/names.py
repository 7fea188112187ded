"""Names that a text abbreviates without saying so: "the Federal Communications Commission ... the FCC"."""

import re
from collections.abc import Container, Iterator

Span = tuple[int, int]

SCORE = 0.5  # fixed: no joint is there for the network to judge
# The most characters between the two forms. Two initials match by chance too easily to look far.
_REACH_OF_TWO, _REACH = 300, 20_000

_CAPITAL, _SMALL = "A-ZÀ-ÖØ-ÞΑ-ΩЀ-Я", "a-zß-öø-ÿά-ώа-џ"
_SHORT = re.compile(rf"[{_CAPITAL}](?<![\w-].)[{_CAPITAL}]{{1,6}}+(?!\w)")
_WORD = rf"[{_CAPITAL}][{_SMALL}]{{2,30}}+"
_NAME = re.compile(rf"{_WORD}(?:(?:[-–]| ?\r?\n?(?<=\s)(?:[{_SMALL}]{{1,3}}\s){{0,2}}+){_WORD}){{1,9}}+")
_NAME_WORD = re.compile(_WORD)
_NUMERAL = re.compile("[IVX]+")


def implied_definitions(text: str, defined: Container[str]) -> Iterator[tuple[Span, Span]]:
    """For each short form in capitals that is not `defined`, the first name near it that has exactly its initials."""
    shorts: dict[str, Span] = {}
    for match in _SHORT.finditer(text):
        if match[0] not in defined:
            shorts.setdefault(match[0], match.span())
    for name in _NAME.finditer(text) if shorts else ():
        for initials, start, end in _readings(name):
            short = shorts.get(initials)
            reach = _REACH if len(initials) > 2 else _REACH_OF_TWO
            if short and abs(short[0] - start) <= reach and not _NUMERAL.fullmatch(initials):
                del shorts[initials]
                yield short, (start, end)
                break


def _readings(name: re.Match[str]) -> Iterator[tuple[str, int, int]]:
    """The whole name; and, with three words or more, each part that small words or its first word set off."""
    words = list(_NAME_WORD.finditer(name.string, *name.span()))
    initials = "".join([word[0][0] for word in words])
    yield initials, *name.span()
    if len(words) > 3:
        cuts = [at for at in range(1, len(words)) if words[at].start() - words[at - 1].end() > 2]
        for first in (0, 1, *cuts):
            for stop in (len(words), *cuts):
                if stop - first >= 3:
                    yield initials[first:stop], words[first].start(), words[stop - 1].end()
