"""The forms of one short form: its plural, with and without dots, in another case."""

import re
from unicodedata import normalize

from abbrmine.compute.jit import Array, inlined
from abbrmine.text.keys import short_key

PLURAL = r"\p{Lu}s$"  # `singular`'s rule, for Arrow's patterns
_SEPARATORS = re.compile(r"[.\s\-‐-—]")
_TYPED_PLURAL = re.compile(r"(?<=\w\w)['’]?s$")


def singular(short: str) -> str:
    """NGO for NGOs. Only a small s after a capital is a plural: DNS is not that of DN, nor As of A."""
    return short[:-1] if len(short) > 2 and short[-1] == "s" and short[-2].isupper() else short


def with_plural(short: str) -> list[str]:
    """The short form, and its plural if it can have one."""
    return [short, f"{short}s"] if short[-1].isupper() else [short]


def family(short: str) -> str:
    """What US, U.S. and their plurals share. BIOSes is one of BIOS."""
    bare = short.replace(".", "")
    return bare[:-2] if len(bare) > 3 and bare.endswith(("Ses", "Xes")) and bare[-4].isupper() else singular(bare)


def loose_key(short: str) -> str:
    """Ignores case, dots, spaces, hyphens and the width of letters."""
    return _SEPARATORS.sub("", normalize("NFKC", short).casefold())


def loose_singular_key(short: str) -> str:
    """`loose_key` without a small s at the end, for a query that may be typed without capitals."""
    return loose_key(_TYPED_PLURAL.sub("", short_key(short).replace(".", "")))


@inlined
def spells_plural(letters: Array, upper: Array, size: int) -> bool:
    """`singular`'s rule for a kernel, on the first `size` of some letters in small case and the marks of capitals."""
    return bool(size > 2 and letters[size - 1] == ord("s") and upper[size - 2] and not upper[size - 1])


@inlined
def may_be_plural(size: int, capitals: int, last: int) -> bool:
    """The default extractor's wider rule, which its weights were trained with: two capitals anywhere, as in PhDs and
    MAbs. `size` counts the letters, and `last` is the last character.
    """
    return size > 2 and capitals > 1 and last == ord("s")


@inlined
def adds_plural(last: int, other_last: int) -> bool:
    """Whether a form that ends in the character `last` may be the plural of one that ends in `other_last`."""
    return last == ord("s") and other_last != ord("s")
