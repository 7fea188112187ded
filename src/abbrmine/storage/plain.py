"""Documents' text made safe for a terminal and for formats that hold one record a line."""

import json
import re

# Control codes, and the marks that reverse the text after them. Joiners stay: Persian and Hindi spell with them.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]")
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u2060\ufeff]")  # they come along with pasted text


def plain(text: str) -> str:
    """One line with single spaces and no control or invisible characters."""
    return " ".join((text if text.isprintable() else _CONTROLS.sub(" ", _INVISIBLE.sub("", text))).split())


def json_line(value: object) -> str:
    """JSON that loses nothing and keeps letters readable. `json` alone escapes only the first 32 control codes."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
