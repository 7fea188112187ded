"""Sites: a likely short form, joined by a bracket, a separator or a cue to the text where its long form would be."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice

from abbrmine.extractors.extended.cues import QUOTES, Cues

# The short form's span; the place where the long form touches the joint; how far it may reach, on either side of that
# place; and the kind of joint.
Site = tuple[int, int, int, int, int]

BRACKETS, FIRST_ITEM, LATER_ITEM, SAME_BRACKETS, CUE, WEAK_CUE, EQUALS, COLON, DASH, COMMA = range(10)
# In brackets, but like a word or a numeral; and only the start of what the brackets hold.
DOUBTFUL, FIRST_WORD = 10, 11
JOINTS = 12
REACH = 220  # characters
MAX_SHORT = 16

_EDGES = QUOTES + " \t\r\n\xa0\u202f\u3000<>"
_BRACKETS = re.compile(
    r"[(\[（［【](?=((?:[^()\[\]（）［］【】]{1,200}+|\([^()]{0,40}+\)|\[[^\[\]]{0,40}+\]){1,5}+)[)\]）］】])"
)
_PLAIN = re.compile(r"[a-z]?[A-Z][A-Z\d][A-Z\d-]{0,6}[a-z\d](?<=[^-].)")
_NUMBERS = re.compile(r"[\d\W]*+|[a-zA-Zа-я] ?[=<>≤≥][\d\W]*+")
_ITEM_BREAK = re.compile(r"[,;:](?=\s)|[;，；：、]|\s[-–—]{1,2}(?=\s)")
_CAPITAL = r"[^\W\da-zß-öø-ÿа-я_]"
# A comma counts only beside a word with two capitals, which spares a look at nearly every one.
_SEPARATOR = re.compile(
    r"[=＝:：\t–—,-](?:(?<![,-])|(?<=\s-)-?(?=\s)|(?<=,)(?=\s)"
    rf"(?:(?<={_CAPITAL},)|(?<={_CAPITAL}[^\Wa-rt-z],)|(?<={_CAPITAL}\.,)|(?=\s{_CAPITAL}\S?{_CAPITAL})))"
)
# One token, or a few whose pieces all have capitals or digits, such as "EE. UU." and "IWA 1987".
_PIECE = r"[^\W_\u3040-\u309f](?:[^\W\u3040-\u309f]|[./&+-](?=[^\W_])){0,15}+"
_TOKEN = re.compile(rf"{_PIECE}(?![^\W\u3040-\u309f])")
_HAN_OR_NOT = re.compile(r"[^\u2e80-\U0003ffff]++|[\u2e80-\U0003ffff]++")
_DOUBLED = re.compile(r"(?:(\w)\1\.\s?){2,3}")
_DOTTED = re.compile(r"(?:[^\W\d]{1,3}\.){2,}")
_NOT_SHORT = re.compile(r"[=<>%±≤≥:;?!]|^[\d\W]*\d\s|\n\s*\n|^[ivx]+$|^III?$")
# Such as "H. pylori", "log P" and "[Ca2+]i".
_DOUBTFUL = re.compile(r"(?=.*[A-ZА-Я])(?:[\[+-][^\s=<>%±≤≥:;?!]{2,12}|[^\W\d][\w.-]{0,4} [^\W\d_]{1,9})")
_FIRST_WORD = re.compile(r"[^\W_][\w-]{1,11}+(?=/|\s[^\W\d])")
_NEXT_ENTRY = re.compile(r"\s\S{1,16}+\s?=|\n\S{1,16}+(?:[:\t]| [-–—] )")
_SPACE = re.compile(rf"[\s{QUOTES}]{{0,40}}+")
_TWO_CAPITALS = re.compile(r"[^\Wa-zß-öø-ÿа-я_\u3040-\u309f]\S{0,5}?[^\Wa-zß-öø-ÿа-я_\u3040-\u309f]")


def find_sites(text: str, cues: Cues) -> Iterator[Site]:
    """The text is searched once for each kind of joint, and each joint looks a bounded way around it."""
    for match in _BRACKETS.finditer(text):
        inside = match[1]
        if len(inside) == 1 and _is_list_label(text, match.start()):
            continue
        if inside.isupper() and inside.isalpha():  # most are, and need none of the steps below
            if len(inside) <= MAX_SHORT and inside not in ("II", "III"):
                yield _leftwards(match.span(1), match.start(), DOUBTFUL if inside in ("I", "V", "X") else BRACKETS)
        elif _PLAIN.fullmatch(inside):
            yield _leftwards(match.span(1), match.start(), BRACKETS)
        elif not _NUMBERS.fullmatch(inside):
            yield from _in_brackets(text, match.start(), *match.span(1), cues)
    for match in _SEPARATOR.finditer(text):
        yield from _at_separator(text, *match.span(), cues)
    # A search for one fixed character is the fastest, so all that can precede a cue becomes a space.
    searches = [cues.spaced.finditer(text.replace("\n", " ").replace("\xa0", " ").replace("(", " "))]
    if cues.has_unspaced and _may_be_unspaced(text):
        searches.append(cues.unspaced.finditer(text))
    reached = 0
    for match in chain(*searches):
        if (cue := cues.cue.match(text, match.end())) and cue.end() != reached:  # not the tail of a longer cue
            reached = cue.end()
            yield from _at_cue(text, cue, cues)


_may_be_unspaced = re.compile("[\u3040-\u9fff]").search


def _is_list_label(text: str, opening: int) -> bool:
    """A single letter in brackets, with its neighbour in the alphabet nearby in the same brackets."""
    left, letter, right = text[opening], text[opening + 1], text[opening + 2]
    if not letter.isalpha():
        return True
    before, after = (f"{left}{chr(ord(letter) + step)}{right}" for step in (-1, 1))
    return before in text[max(0, opening - REACH) : opening] or after in text[opening : opening + REACH]


def _leftwards(short: tuple[int, int], end: int, joint: int, limit: int = 0) -> Site:
    return *short, end, max(limit, end - REACH), joint


def _rightwards(text: str, short: tuple[int, int], start: int, joint: int, limit: int) -> Site:
    stop = min(limit, start + REACH)
    following = _NEXT_ENTRY.search(text, start, stop) if EQUALS <= joint <= COMMA else None
    return *short, start, following.start() if following else stop, joint


@lru_cache(4096)
def _could_be_short(form: str) -> bool:
    if not 0 < len(form) <= MAX_SHORT or not form[0].isalnum() or _NOT_SHORT.search(form):
        return False
    pieces = form.split()
    return not form.isdigit() and (len(pieces) == 1 or (len(pieces) <= 3 and _looks_short(form)))


@lru_cache(4096)
def _looks_short(form: str) -> bool:
    """Enough like an abbreviation to stand without brackets of its own."""
    return _TWO_CAPITALS.search(form) is not None and form.lower() != form if form < "\u2e80" else 1 < len(form) < 9


def _short_after(text: str, start: int) -> tuple[int, int] | None:
    if match := _DOUBLED.match(text, start) or _DOTTED.match(text, start, start + MAX_SHORT):
        return start, start + len(match[0].rstrip())
    match = _TOKEN.match(text, start)
    return match.span() if match and _could_be_short(match[0]) else None


def _short_before(text: str, end: int) -> tuple[int, int] | None:
    before = text[max(0, end - 40) : end]
    end -= len(before) - len(before := before.rstrip(_EDGES))
    dot = before.endswith(".")
    match = _TOKEN.match(before[-1 - dot :: -1])
    if not match:
        return None
    form = _HAN_OR_NOT.findall(match[0])[0][::-1] if not match[0].isascii() else match[0][::-1]
    if dot and "." not in form and not (doubled := _DOUBLED.fullmatch(before[-7:])):
        return None
    start = end - 7 if dot and "." not in form and doubled else end - dot - len(form)
    return (start, end) if _could_be_short(text[start:end]) else None


def _in_brackets(text: str, opening: int, start: int, end: int, cues: Cues) -> Iterator[Site]:
    items = [(start, end)]
    for match in islice(_ITEM_BREAK.finditer(text, start, end), 5):
        items[-1:] = (items[-1][0], match.start()), (match.end(), end)
    outside = _short_before(text, opening) if end - start > 4 or text[start] >= "\u2e80" else None
    cued = False
    for number, (first, last) in enumerate(items):
        item = text[first:last]
        first += len(item) - len(item.lstrip(_EDGES))
        last = first + len(item.strip(_EDGES))
        if first == last:
            continue
        if (cue := cues.opening.match(text, first, last)) and (cue.end() < last or number + 1 < len(items)):
            first, cued = _end(cues.lead_in.match(text, cue.end(), last)), cue.lastindex == 2
            if first >= last:
                continue
        elif last - first > 5 and (article := cues.article.match(text, first, last)) and not text[first:last].isupper():
            first = article.end()
        form = text[first:last]
        short = (first, last) if _could_be_short(form) else None
        if (
            (not short or form[-1] >= "\u2e80")
            and (token := _short_after(text, first))
            and cues.closing.match(text, token[1])
        ):
            short, cued = token, True
        elif short and last + 2 < end and cues.closing.match(text, last, end):  # "(EPA, por sus siglas en inglés)"
            cued = True
        if short:
            joint = CUE if cued else BRACKETS if len(items) == 1 else LATER_ITEM if number else FIRST_ITEM
            if number == 0 or cued or _looks_short(form):
                yield _leftwards(short, opening, joint)
            if number and not cued and not form.islower():
                yield _leftwards(short, items[number - 1][1], SAME_BRACKETS, start)
            if number + 1 < len(items) and _looks_short(form):
                yield _rightwards(text, short, items[number + 1][0], SAME_BRACKETS, end)
        if number == 0 and not cued:
            yield from _doubtful(text, opening, first, last, plain=short is not None)
        if outside and number < 3 and last - first > outside[1] - outside[0]:
            before = text[slice(*outside)]
            if _looks_short(before) or (number == 0 and len(before) < 6 and not before.islower()):
                yield _rightwards(text, outside, first, LATER_ITEM if number else BRACKETS, end)
            elif number == 0 and 1 < len(before) < 8 and before[0].lower() == form[0].lower() and " " in form:
                yield _rightwards(text, outside, first, DOUBTFUL, end)
        cued = False


def _doubtful(text: str, opening: int, first: int, last: int, *, plain: bool) -> Iterator[Site]:
    if not plain and _DOUBTFUL.fullmatch(text, first, last):
        yield _leftwards((first, last), opening, DOUBTFUL)
    elif (word := _FIRST_WORD.match(text, first, last)) and word[0] < "\u2e80" and _looks_short(word[0]):
        yield _leftwards(word.span(), opening, FIRST_WORD)


def _at_separator(text: str, start: int, end: int, cues: Cues) -> Iterator[Site]:
    mark = text[start]
    joint = COMMA if mark == "," else EQUALS if mark in "=＝" else COLON if mark in ":：" else DASH
    after = _end(_SPACE.match(text, end))
    if joint == DASH and "\n" in text[end:after]:  # a dash that ends a line separates the items of a list
        return
    if not text[after : after + 1].isalnum() or (mark == "–" and after == end and text[start - 1 : start].isalnum()):
        return
    # A comma is mostly just a comma, so the word after it must at least start as the short form may.
    short = (
        None
        if joint == COMMA and text[after].upper() not in text[max(start - 8, 0) : start]
        else _short_before(text, start)
    )
    if short and (joint == EQUALS or _looks_short(text[slice(*short)])):
        yield _rightwards(text, short, after, joint, len(text))
    if (short := _short_after(text, after)) and _looks_short(text[slice(*short)]):
        yield _leftwards(short, start, CUE if cues.closing.match(text, short[1]) else joint)


def _at_cue(text: str, cue: re.Match[str], cues: Cues) -> Iterator[Site]:
    kind = cue.lastindex or 0
    start = cue.start(kind)
    if kind == 4:  # "SF は long form の略"
        topic = text.rfind("は", max(0, start - 80), start)
        if topic > 0 and (short := _short_before(text, topic - (text[topic - 1] == "と"))):
            yield _leftwards(short, start, CUE, topic + 1)
        return
    after = _end(cues.lead_in.match(text, cue.end()))
    short = None if kind == 1 else _short_after(text, after)
    if kind != 1 and not short:
        return
    before = start - _end(cues.lead_out.match(text[max(0, start - 60) : start][::-1]))
    if short:
        strong = kind == 2 or cues.closing.match(text, short[1]) is not None
        if _looks_short(text[slice(*short)]) or (strong and text[short[0]].isupper() and short[1] - short[0] < 8):
            yield _leftwards(short, before, CUE if strong else WEAK_CUE)
        return
    short = _short_before(text, before - (text[before - 1 : before] == "("))
    if short and not text[slice(*short)].islower():
        yield _rightwards(text, short, after, CUE, len(text))


def _end(match: re.Match[str] | None) -> int:
    """For patterns that match the empty string."""
    assert match
    return match.end()
