"""Text on its way to a terminal, where a document's or a file name's control codes would act as commands."""

import logging
import re

# Control codes, and the marks that reverse the text after them. Joiners stay: Persian and Hindi spell with them.
CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]")


def harmless(text: str, *, keep: str = "") -> str:
    """Spell out each control code that is not in `keep`, as in `\\x1b`."""
    if text.isprintable():
        return text
    return CONTROLS.sub(lambda code: code[0] if code[0] in keep else ascii(code[0])[1:-1], text)


class HarmlessFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return harmless(super().format(record), keep="\n")


def terminal_handler(prefix: str = "abbrmine") -> logging.Handler:
    """Warnings and errors, on standard error."""
    handler = logging.StreamHandler()
    handler.setLevel(logging.WARNING)
    handler.setFormatter(HarmlessFormatter(f"{prefix}: %(message)s"))
    return handler
