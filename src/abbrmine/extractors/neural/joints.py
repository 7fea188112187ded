"""A site: a likely short form, and the joint between it and the text where its long form would be."""

import re

# The short form's span; the place where the long form touches the joint; how far it may reach, on either side of that
# place; and the kind of joint.
Site = tuple[int, int, int, int, int]

BRACKETS, FIRST_ITEM, LATER_ITEM, SAME_BRACKETS, CUE, WEAK_CUE, TRANSLATED, EQUALS, COLON, DASH, COMMA = range(11)
# In brackets, but like a word or a numeral; and only the start of what the brackets hold.
DOUBTFUL, FIRST_WORD = 11, 12
JOINTS = 13
REACH = 220  # characters

_NEXT_ENTRY = re.compile(r"\s\S{1,16}+\s?=|\n[ \t]*+(?:[-*•·]\s|\d{1,3}[.)]\s|[^\s:]{1,20}+(?:[:\t]| [-–—:] ))")


def leftwards(short: tuple[int, int], end: int, joint: int, limit: int = 0) -> Site:
    return *short, end, max(limit, end - REACH), joint


def rightwards(text: str, short: tuple[int, int], start: int, joint: int, limit: int) -> Site:
    stop = min(limit, start + REACH)
    following = _NEXT_ENTRY.search(text, start, stop) if EQUALS <= joint <= COMMA else None
    return *short, start, following.start() if following else stop, joint
