"""What may be a short form, and where one starts and ends."""

import re
from functools import lru_cache

from abbrmine.extractors.neural.cues import QUOTES
from abbrmine.text.scripts import CJK, starts_cjk

MAX_SHORT = 16
EDGES = QUOTES + " \t\r\n\xa0\u202f\u3000<>"
CAPITAL = r"[^\W\da-zß-öø-ÿа-я_]"

# One token, or a few whose pieces all have capitals or digits, such as "EE. UU." and "IWA 1987".
_PIECE = r"[^\W_\u3040-\u309f](?:[^\W\u3040-\u309f]|[./&+-](?=[^\W_])){0,15}+"
_TOKEN = re.compile(rf"{_PIECE}(?![^\W\u3040-\u309f])")
_HAN_OR_NOT = re.compile(f"[^{CJK}]++|[{CJK}]++")
_DOUBLED = re.compile(r"(?:(\w)\1\.\s?){2,3}")
_DOTTED = re.compile(r"(?:[^\W\d]{1,3}\.){2,}")
_NOT_SHORT = re.compile(r"[=<>%±≤≥:;?!]|^[\d\W]*\d\s|\n\s*\n|^[ivx]+$|^III?$")
_STOPPED = re.compile(r"(?<![^\s(,;])(?:(?:[^\W\d_]{1,2}\. ?){1,3}[^\W\d_]{1,4}|[^\W\d_]{2,6})\.(?= ?$)")
_TWO_CAPITALS = re.compile(r"[^\Wa-zß-öø-ÿа-я_\u3040-\u309f]\S{0,5}?[^\Wa-zß-öø-ÿа-я_\u3040-\u309f]")


@lru_cache(4096)
def could_be_short(form: str) -> bool:
    if not 0 < len(form) <= MAX_SHORT or not form[0].isalnum() or _NOT_SHORT.search(form):
        return False
    pieces = form.split()
    return not form.isdigit() and (len(pieces) == 1 or (len(pieces) <= 3 and looks_short(form)))


@lru_cache(4096)
def looks_short(form: str) -> bool:
    """Enough like an abbreviation to stand without brackets of its own."""
    return 1 < len(form) < 9 if starts_cjk(form) else _TWO_CAPITALS.search(form) is not None and form.lower() != form


def short_after(text: str, start: int) -> tuple[int, int] | None:
    if match := _DOUBLED.match(text, start) or _DOTTED.match(text, start, start + MAX_SHORT):
        return start, start + len(match[0].rstrip())
    match = _TOKEN.match(text, start)
    return match.span() if match and could_be_short(match[0]) else None


def short_before(text: str, end: int) -> tuple[int, int] | None:
    before = text[max(0, end - 40) : end]
    end -= len(before) - len(before := before.rstrip(EDGES))
    dot = before.endswith(".")
    match = _TOKEN.match(before[-1 - dot :: -1])
    if not match:
        return None
    form = _HAN_OR_NOT.findall(match[0])[0][::-1] if not match[0].isascii() else match[0][::-1]
    if dot and "." not in form and not (doubled := _DOUBLED.fullmatch(before[-7:])):
        return None
    start = end - 7 if dot and "." not in form and doubled else end - dot - len(form)
    return (start, end) if could_be_short(text[start:end]) else None


def stopped_before(text: str, end: int) -> tuple[int, int] | None:
    """A form with full stops, such as "z. B." or "usw.", which only an equals sign can tell from a sentence's end."""
    match = _STOPPED.search(text, max(end - MAX_SHORT, 0), end)
    return match.span() if match else None
