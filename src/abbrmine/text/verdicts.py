"""A yes or a no, as people type it into a sheet."""

import re
from unicodedata import normalize

from abbrmine.errors import InputError
from abbrmine.languages.files import sheet_words

_DECORATION = re.compile("[\ufe0e\ufe0f]|[.!]+$|^'")  # emoji selectors, a full stop, and Excel's mark for text
_CAUSES = {
    "x": " An x may be a tick or a cross.",
    "?": " A tick or cross becomes ? unless the file is saved as UTF-8.",
}


def parse_verdict(typed: str, place: str) -> bool:
    """`place` is the cell's file and line, for the error."""
    word = _DECORATION.sub("", normalize("NFKC", typed).casefold())
    if word in sheet_words()["yes"] or word in sheet_words()["no"]:
        return word in sheet_words()["yes"]
    raise InputError(
        f"{place}: {typed!r} is no verdict.{_CAUSES.get(word, '')} Write yes or no, or leave the cell empty."
    )
