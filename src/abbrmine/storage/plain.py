"""Documents' text made safe for a terminal and for formats that hold one record a line."""

import json
import re

from abbrmine.terminal import CONTROLS

_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u2060\ufeff]")  # they come along with pasted text


def plain(text: str) -> str:
    """One line with single spaces and no control or invisible characters."""
    return " ".join((text if text.isprintable() else CONTROLS.sub(" ", _INVISIBLE.sub("", text))).split())


def json_line(value: object, *, spaced: bool = False) -> str:
    """JSON that loses nothing and keeps letters readable. `json` alone escapes only the first 32 control codes."""
    text = json.dumps(value, ensure_ascii=False, separators=None if spaced else (",", ":"))
    return CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
