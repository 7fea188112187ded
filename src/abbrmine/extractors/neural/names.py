"""Names that a text abbreviates without saying so: "the Federal Communications Commission ... the FCC"."""

import re
from collections.abc import Container, Iterator

from abbrmine.languages.prose import small_words

Span = tuple[int, int]

SCORE = 0.5  # fixed: no joint is there for the network to judge
# The most characters between the two forms. Two initials match by chance too easily to look far.
_REACH_OF_TWO, _REACH = 300, 20_000

_CAPITAL, _SMALL = "A-ZÀ-ÖØ-ÞΑ-ΩЀ-Я", "a-zß-öø-ÿά-ώа-џ"
_SHORT = re.compile(rf"[{_CAPITAL}](?<![\w-].)[{_CAPITAL}]{{1,6}}+(?!\w)")
_WORD = rf"[{_CAPITAL}][{_SMALL}]{{2,30}}+"
_NAME = re.compile(rf"{_WORD}(?:(?:[-–]| ?\r?\n?(?<=\s)(?:[{_SMALL}]{{1,3}}\s){{0,2}}+){_WORD}){{1,9}}+")
_NAME_WORD = re.compile(_WORD)
_CAPITALS = re.compile(f"[{_CAPITAL}]")
_WORDS = re.compile(r"\w+")
_PHRASE = re.compile(rf"\b((?:[{_CAPITAL}]?[{_SMALL}]{{3,}}+[\s-]){{2,}}[{_CAPITAL}]?[{_SMALL}]{{3,}})\s$")
_NUMERAL = re.compile("[IVX]+")


def implied_definitions(text: str, defined: Container[str]) -> Iterator[tuple[Span, Span]]:
    """For each short form in capitals that is not `defined`, the words before it or a near name, by exact initials."""
    shorts: dict[str, Span] = {}
    for match in _SHORT.finditer(text):
        if match[0] not in defined:
            shorts.setdefault(match[0], match.span())
    for form, span in list(shorts.items()):
        if len(form) > 2 and (long := _right_before(text, form, span[0])):
            del shorts[form]
            yield span, long
    for name in _NAME.finditer(text) if shorts else ():
        letters = "".join(_CAPITALS.findall(name[0]))
        if letters not in shorts and (len(letters) < 4 or (len(shorts) < 9 and not any(map(letters.count, shorts)))):
            continue  # as nearly all do, without the slower look at its parts
        for initials, start, end in _readings(name):
            short = shorts.get(initials)
            reach = _REACH if len(initials) > 2 else _REACH_OF_TWO
            if short and abs(short[0] - start) <= reach and not _NUMERAL.fullmatch(initials):
                del shorts[initials]
                yield short, (start, end)
                break


def _right_before(text: str, initials: str, start: int) -> Span | None:
    """As in "additive white Gaussian noise AWGN", where the brackets were lost or never typed."""
    if not text[start - 2 : start - 1].islower():
        return None
    words = text[max(start - 20 * len(initials), 0) : start].replace("-", " ").split()[-len(initials) :]
    if not words or words[-1][0].upper() != initials[-1] or "".join([word[0] for word in words]).upper() != initials:
        return None
    if not small_words(None).isdisjoint(map(str.lower, words)):
        return None
    match = _PHRASE.search(text, text.rfind(words[0], 0, start), start)
    return match.span(1) if match and len(_WORDS.findall(match[1])) == len(initials) else None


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
