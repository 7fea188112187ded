"""Schwartz and Hearst (2003): "long form (SF)" and "SF (long form)", matched from the last letter backwards.

The published algorithm is for English abstracts. Here it also takes any script, full-width parentheses and quoted
forms, ignores accents, and starts a long form at its first matched word, so that an elided article stays out.
"""

import re
from collections.abc import Iterator
from unicodedata import normalize

from abbrmine.extractors.definition import Definition
from abbrmine.text.scripts import starts_cjk

Span = tuple[int, int]

_LOOK_BACK = 200  # characters; a long form has at most 15 words
_QUOTES = "\"'“”„‘’«»「」『』*"
_EDGES = _QUOTES + " \t\r\n\xa0\u202f\u3000"
_PARENTHESIS = re.compile(r"\(([^()]{2,300}+)\)")
_ASIDE = re.compile(r"[,;]\s|[、；]")  # "(SMC; see Table 2)"
# Matched against reversed text: the nearest bracket, blank line or end of a sentence.
_BARRIER = re.compile(r"[()\[\]。、]|\n\s*?\n|\s[.!?;:](?:[^\W\d_]{4}|\W)")
_LAST_WORD = re.compile(r"[^\s'’\"“„«(\u3000-\u9fff]{2,10}+(?![^\s'’\"“„«(\u3000-\u9fff])")  # also reversed
_BASE = {point: normalize("NFD", chr(point).lower())[0] for point in (*range(0x41, 0x5B), *range(0xC0, 0x530))}


def schwartz_hearst(text: str) -> Iterator[Definition]:
    """Yield every definition, in order."""
    plain = text.replace("（", "(").replace("）", ")")
    for match in _PARENTHESIS.finditer(plain):
        inside = match[1]
        if aside := _ASIDE.search(inside):
            inside = inside[: aside.start()]
        form = inside.strip(_EDGES)
        if len(form) < 2 or form.isdigit():
            continue
        opening = match.start()
        start = opening + 1 + len(inside) - len(inside.lstrip(_EDGES))
        before = plain[max(0, opening - _LOOK_BACK) : opening]
        end = opening - len(before) + len(before := before.rstrip(_EDGES))
        if len(form) <= 10 and len(form.split()) <= 2:
            if not _is_short_form(form):
                continue
            barrier = _BARRIER.search(before[::-1])
            short = start, start + len(form)
            long = _long_form(form, before[len(before) - barrier.start() :] if barrier else before, end)
        elif (word := _LAST_WORD.match(before[:-12:-1])) and _is_short_form(word[0][::-1], alone=True):
            short = end - word.end(), end
            long = _long_form(word[0][::-1], form, start + len(form))
        else:
            continue
        if long:
            yield Definition(text[slice(*short)], " ".join(text[slice(*long)].split()), short, long, 1.0)


def _is_short_form(form: str, *, alone: bool = False) -> bool:
    """`alone` is for a word outside parentheses, which could be any word, so it must look like an abbreviation."""
    if not form[0].isalnum() or form.islower():
        return False
    if alone or " " in form:
        return 2 * sum(map(str.isupper, form)) >= sum(map(str.isalpha, form)) > 0
    return any(map(str.isalpha, form))


def _long_form(short: str, candidate: str, end: int) -> Span | None:
    """The span of the shortest ending of `candidate`, which ends at `end`, that has the letters of `short` in order."""
    lowered = candidate.lower() if candidate.isascii() else candidate.translate(_BASE)
    letters = [letter for letter in short.translate(_BASE) if letter.isalnum()]
    at = len(lowered)
    for letter in letters[:0:-1]:
        if (at := lowered.rfind(letter, 0, at)) < 0:
            return None
    while (at := lowered.rfind(letters[0], 0, at)) > 0 and _inside_word(lowered, at):
        pass
    long = candidate[at:]
    if at < 0 or len(letters) < 2 or len(long) <= len(short):
        return None
    words = long.replace("-", " ").split()
    if len(words) > min(len(letters) + 5, 2 * len(letters)) or short in words:
        return None
    return end - len(long), end


def _inside_word(text: str, at: int) -> bool:
    """Chinese and Japanese have no word edges to go by."""
    previous = text[at - 1]
    return (previous.isalnum() or "\u0300" <= previous <= "\u036f") and not starts_cjk(max(previous, text[at]))
