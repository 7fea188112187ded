"""Joining the lines of one paragraph, and undoing what typesetting did to its words."""

import re
from collections.abc import Sequence
from functools import cached_property
from unicodedata import normalize

from abbrmine.languages.prose import prose_data
from abbrmine.text.scripts import takes_no_space

HYPHENS = ("-", "‐", "\xad")
# Ligatures, spaces of other widths, and the radicals that fonts give for their ideographs.
_TYPESET = re.compile("[\ufb00-\ufb06\xa0\u2000-\u200a\u202f\u2f00-\u2fd5]")
_COLOUR = re.compile("\x1b\\[[\\d;]{0,20}m")  # left in text that was saved from a terminal
_INVISIBLE = re.compile("[\0-\x08\x0e-\x1f\u200b\u2060\ufeff\xad](?<!\xad(?=[ \t]*+[\r\n\f]))")
_WORD = re.compile(r"\w++(?:-\w++)*+")
_BROKEN_WORD = re.compile(r"(?<!\w)\w++[-‐\xad][ \t]*+[\r\n\f]\s*+\w++")
_LAST_WORD = re.compile(r"(?<![\w-])[\w-]++\Z")
_TIGHT_END = re.compile(r"\w[/–—]")
_BRACKETED = re.compile(r"\((\w{2,10})\)")


def clean(text: str) -> str:
    """NFC, with ligatures spelled out. A soft hyphen stays only at the end of a line."""
    text = _INVISIBLE.sub("", _COLOUR.sub("", text))
    if text.isascii():
        return text
    return normalize("NFC", _TYPESET.sub(lambda letter: normalize("NFKC", letter[0]), text))


class Joiner:
    """Whether a hyphen at a line's end belongs to the word is learnt from the rest of the `document`.

    `breaks_words` says what to assume where that does not tell: that the hyphen is the typesetter's.
    """

    def __init__(self, document: str, *, breaks_words: bool = True) -> None:
        self._document = document
        self._breaks_words = breaks_words

    @cached_property
    def _words(self) -> set[str]:
        words = set(_WORD.findall(_BROKEN_WORD.sub(" ", self._document).lower()))
        return words.union(*(word.split("-") for word in words if "-" in word))

    def join(self, lines: Sequence[str]) -> str:
        """Lines have no space at either end, but may start with form feeds, which never end up inside a word."""
        pieces = [lines[0]]
        for number, line in enumerate(lines[1:], 2):
            before, text = pieces[-1], line.lstrip("\f")
            feeds, gap = line[: len(line) - len(text)], " "
            if before.endswith(HYPHENS) and before[-2:-1].isalnum() and text[0].isalnum():
                gap = self._hyphen(before[-60:], " ".join([text, *lines[number : number + 1]]))
                pieces[-1] = before[:-1]
            elif takes_no_space(before[-1]) or takes_no_space(text[0]) or _TIGHT_END.search(before[-2:]):
                gap = ""
            if feeds and not gap.endswith(" "):
                end = match.end() if (match := re.search(r"[\s、。，）]", text)) else len(text)
                pieces += [gap, text[:end] + feeds + text[end:]]
            else:
                pieces += [gap, line]
        return "".join(pieces).replace("\xad", "")

    def _hyphen(self, before: str, after: str) -> str:
        """What stands between the two halves, in place of the hyphen that ends `before`."""
        last, first = _LAST_WORD.search(before[:-1]), _WORD.match(after)
        if before[-1] == "\xad" or not last or not first:
            return ""
        left, right = last[0].lower(), first[0].lower()
        if left + right in self._words and f"{left}-{right}" not in self._words:
            return ""
        if right in prose_data(None)["conjunctions"] and len(right) > 1 and f"{left}-{right}" not in self._words:
            return "- "  # "pre- and post-war"
        in_one_case = before[-2].islower() and after[0].islower()
        if not self._breaks_words or not in_one_case or f"{left}-{right}" in self._words:
            return "-"
        left, right = left.rpartition("-")[2], right.partition("-")[0]
        if left + right in self._words:
            return ""
        short = _BRACKETED.search(after, 0, 70)
        gives_initial = (
            short is not None and (left[0] + right[0]) in short[1].lower() and min(len(left), len(right)) > 3
        )
        both_words = len(left) > 2 and len(right) > 2 and left in self._words and right in self._words
        return "-" if gives_initial or both_words or "-" in last[0] else ""
