"""Finding a text's sites: at brackets, separators and cues."""

import re
from collections.abc import Iterator
from itertools import islice

from abbrmine.extractors.neural.cues import QUOTES, Cues, end_of
from abbrmine.extractors.neural.joints import (
    BRACKETS,
    COLON,
    COMMA,
    CUE,
    DASH,
    DOUBTFUL,
    EQUALS,
    FIRST_ITEM,
    FIRST_WORD,
    LATER_ITEM,
    REACH,
    SAME_BRACKETS,
    WEAK_CUE,
    Site,
    leftwards,
    rightwards,
)
from abbrmine.extractors.neural.lines import glossary_lines
from abbrmine.extractors.neural.shorts import (
    CAPITAL,
    EDGES,
    MAX_SHORT,
    could_be_short,
    looks_short,
    short_after,
    short_before,
    stopped_before,
)
from abbrmine.extractors.neural.translations import translated_site
from abbrmine.text.scripts import may_be_unspaced, starts_cjk

_BRACKETS = re.compile(
    r"[(\[（［【](?=((?:[^()\[\]（）［］【】]{1,200}+|\([^()]{0,40}+\)|\[[^\[\]]{0,40}+\]){1,5}+)[)\]）］】])"
)
_PLAIN = re.compile(r"[a-z]?[A-Z][A-Z\d][A-Z\d-]{0,6}[a-z\d](?<=[^-].)")
_NUMBERS = re.compile(r"[\d\W]*+|[a-zA-Zа-я] ?[=<>≤≥][\d\W]*+")
_ITEM_BREAK = re.compile(r"[,;:](?=\s)|[;，；：、]|\s[-–—]{1,2}(?=\s)")
# A comma counts only beside a word with two capitals, which spares a look at nearly every one.
_SEPARATOR = re.compile(
    r"[=＝:：\t–—,-](?:(?<![,-])|(?<=\s-)-?(?=\s)|(?<=,)(?=\s)"
    rf"(?:(?<={CAPITAL},)|(?<={CAPITAL}[^\Wa-rt-z],)|(?<={CAPITAL}\.,)|(?=\s{CAPITAL}\S?{CAPITAL})))"
)
# Such as "H. pylori", "log P" and "[Ca2+]i".
_DOUBTFUL = re.compile(r"(?=.*[A-ZА-Я])(?:[\[+-][^\s=<>%±≤≥:;?!]{2,12}|[^\W\d][\w.-]{0,4} [^\W\d_]{1,9})")
_FIRST_WORD = re.compile(r"[^\W_][\w-]{1,11}+(?=/|\s[^\W\d])")
_OPENS_LINE = re.compile(r"\n[ \t]*+\Z")
_EQUALS_WORD = re.compile(r" ?= ?[^\W\d_]")  # the form heads the next entry, unlike in "odds ratio, OR = 1.2"
_SPACE = re.compile(rf"[\s{QUOTES}]{{0,40}}+")


def find_sites(text: str, cues: Cues) -> Iterator[Site]:
    """The text is searched once for each kind of joint, and each joint looks a bounded way around it."""
    for match in _BRACKETS.finditer(text):
        inside = match[1]
        if len(inside) == 1 and _is_list_label(text, match.start()):
            continue
        if inside.isupper() and inside.isalpha():  # most are, and need none of the steps below
            if len(inside) <= MAX_SHORT and inside not in ("II", "III"):
                yield leftwards(match.span(1), match.start(), DOUBTFUL if inside in ("I", "V", "X") else BRACKETS)
        elif _PLAIN.fullmatch(inside):
            yield leftwards(match.span(1), match.start(), BRACKETS)
        elif not _NUMBERS.fullmatch(inside):
            yield from _in_brackets(text, match.start(), *match.span(1), cues)
    for match in _SEPARATOR.finditer(text):
        yield from _at_separator(text, *match.span(), cues)
    if "\n" in text:
        yield from glossary_lines(text)
    # A search for one fixed character is the fastest, so all that can precede a cue becomes a space.
    searches = [cues.search(cues.spaced, text.replace("\n", " ").replace("\xa0", " ").replace("(", " "))]
    if cues.has_unspaced and may_be_unspaced(text):
        searches.append(cues.search(cues.unspaced, text))
    for search in searches:
        reached = 0
        for match in search:
            if cue := cues.cue.match(text, match.end()):
                if cue.end() > reached:  # not the tail of a longer cue, nor part of a remark on a language
                    reached = cue.end()
                    yield from _at_cue(text, cue, cues)
            elif site := translated_site(text, match.end(), cues):
                reached = site[1]
                yield site


def _is_list_label(text: str, opening: int) -> bool:
    """A single letter in brackets, with its neighbour in the alphabet nearby in the same brackets."""
    left, letter, right = text[opening], text[opening + 1], text[opening + 2]
    if not letter.isalpha():
        return True
    before, after = (f"{left}{chr(ord(letter) + step)}{right}" for step in (-1, 1))
    return before in text[max(0, opening - REACH) : opening] or after in text[opening : opening + REACH]


def _in_brackets(text: str, opening: int, start: int, end: int, cues: Cues) -> Iterator[Site]:
    items = [(start, end)]
    for match in islice(_ITEM_BREAK.finditer(text, start, end), 5):
        items[-1:] = (items[-1][0], match.start()), (match.end(), end)
    outside = short_before(text, opening) if end - start > 4 or starts_cjk(text[start]) else None
    cued = False
    for number, (first, last) in enumerate(items):
        item = text[first:last]
        first += len(item) - len(item.lstrip(EDGES))
        last = first + len(item.strip(EDGES))
        if first == last:
            continue
        if (cue := cues.opening.match(text, first, last)) and (cue.end() < last or number + 1 < len(items)):
            first, cued = end_of(cues.lead_in.match(text, cue.end(), last)), cue.lastindex == 2
            if first >= last:
                continue
        elif last - first > 5 and (article := cues.article.match(text, first, last)) and not text[first:last].isupper():
            first = article.end()
        form = text[first:last]
        short = (first, last) if could_be_short(form) else None
        if (
            (not short or starts_cjk(form[-1]))
            and (token := short_after(text, first))
            and cues.closing.match(text, token[1])
        ):
            short, cued = token, True
        elif short and last + 2 < end and cues.closing.match(text, last, end):  # "(EPA, por sus siglas en inglés)"
            cued = True
        if short:
            joint = CUE if cued else BRACKETS if len(items) == 1 else LATER_ITEM if number else FIRST_ITEM
            if number == 0 or cued or looks_short(form):
                yield leftwards(short, opening, joint)
            if cued and len(items) == 1 and looks_short(text[slice(*short)]):  # a cue says no less than bare brackets
                yield leftwards(short, opening, BRACKETS)
            if number and not cued and not form.islower():
                yield leftwards(short, items[number - 1][1], SAME_BRACKETS, start)
            if number + 1 < len(items) and looks_short(form):
                yield rightwards(text, short, items[number + 1][0], SAME_BRACKETS, end)
        if number == 0 and not cued:
            yield from _doubtful(text, opening, first, last, plain=short is not None)
        if outside and number < 3 and last - first > outside[1] - outside[0]:
            before = text[slice(*outside)]
            if looks_short(before) or (number == 0 and len(before) < 6 and not before.islower()):
                yield rightwards(text, outside, first, LATER_ITEM if number else BRACKETS, end)
            elif number == 0 and 1 < len(before) < 8 and before[0].lower() == form[0].lower() and " " in form:
                yield rightwards(text, outside, first, DOUBTFUL, end)
        cued = False


def _doubtful(text: str, opening: int, first: int, last: int, *, plain: bool) -> Iterator[Site]:
    if not plain and _DOUBTFUL.fullmatch(text, first, last):
        yield leftwards((first, last), opening, DOUBTFUL)
    elif (word := _FIRST_WORD.match(text, first, last)) and not starts_cjk(word[0]) and looks_short(word[0]):
        yield leftwards(word.span(), opening, FIRST_WORD)


def _at_separator(text: str, start: int, end: int, cues: Cues) -> Iterator[Site]:
    mark = text[start]
    joint = COMMA if mark == "," else EQUALS if mark in "=＝" else COLON if mark in ":：" else DASH
    after = end_of(_SPACE.match(text, end))
    # A dash that ends a line separates the items of a list, and a hyphen that opens one is a bullet.
    if joint == DASH and ("\n" in text[end:after] or (mark == "-" and _OPENS_LINE.search(text, start - 20, start))):
        return
    if not text[after : after + 1].isalnum() or (mark == "–" and after == end and text[start - 1 : start].isalnum()):
        return
    # A comma is mostly just a comma, so the word after it must at least start as the short form may.
    short = (
        None
        if joint == COMMA and text[after].upper() not in text[max(start - 8, 0) : start]
        else short_before(text, start)
    )
    if joint == EQUALS and "." in text[max(start - 2, 0) : start]:
        short = stopped_before(text, start) or short
    if short and (joint == EQUALS or looks_short(text[slice(*short)])):
        yield rightwards(text, short, after, joint, len(text))
    short = short_after(text, after)
    if short and looks_short(text[slice(*short)]) and not _EQUALS_WORD.match(text, short[1]):
        yield leftwards(short, start, CUE if cues.closing.match(text, short[1]) else joint)


def _at_cue(text: str, cue: re.Match[str], cues: Cues) -> Iterator[Site]:
    kind = cue.lastindex or 0
    start = cue.start(kind)
    if kind == 4:  # "SF は long form の略"
        topic = text.rfind("は", max(0, start - 80), start)
        if topic > 0 and (short := short_before(text, topic - (text[topic - 1] == "と"))):
            yield leftwards(short, start, CUE, topic + 1)
        return
    after = end_of(cues.lead_in.match(text, cue.end()))
    short = None if kind == 1 else short_after(text, after)
    if kind != 1 and not short:
        return
    before = start - end_of(cues.lead_out.match(text[max(0, start - 60) : start][::-1]))
    if short:
        strong = kind == 2 or cues.closing.match(text, short[1]) is not None
        if looks_short(text[slice(*short)]) or (strong and text[short[0]].isupper() and short[1] - short[0] < 8):
            yield leftwards(short, before, CUE if strong else WEAK_CUE)
        return
    short = short_before(text, before - (text[before - 1 : before] == "("))
    if short and not text[slice(*short)].islower():
        yield rightwards(text, short, after, CUE, len(text))
