"""When two spellings count as the same form. There is no credit for stems or aliases."""

import re
from unicodedata import normalize

_DASHES = re.compile("[-‐‑‒–—]")


def short_key(short: str) -> str:
    """Short forms keep their case: WHO is not "who"."""
    return " ".join(normalize("NFKC", short).split())


def long_key(long: str) -> str:
    """Long forms fold case, dashes, apostrophes and white space."""
    if long.isascii():  # most are, and need only two of the steps
        return " ".join(long.lower().replace("-", " ").split())
    return " ".join(_DASHES.sub(" ", normalize("NFKC", long).casefold().replace("’", "'")).split())
