"""The five criteria for an abbreviation (section 3). They apply to the gold and to every system alike."""

from functools import lru_cache

import regex

from abbrmine.text.scripts import is_unspaced

MAX_SHORT = 10
_TWO_TOKENS = regex.compile(r"[\p{L}\p{N}]\p{M}*+[^\p{L}\p{M}\p{N}]++[\p{L}\p{N}]")


def failed_filter(short: str, long: str) -> str | None:
    """Name the first criterion that a pair of keys fails, or return None if it is an abbreviation."""
    failed, characters = _check_short(short)
    if failed:
        return failed
    if len(long) < 2 * len(short) or not (_TWO_TOKENS.search(long) or is_unspaced(long)):
        return "long form length"
    if short.casefold() in long:
        return "substring"
    if 5 * sum(map(long.__contains__, characters)) < 4 * len(characters):
        return "shared characters"
    return None


@lru_cache(1024)  # a short form repeats on consecutive rows
def _check_short(short: str) -> tuple[str | None, tuple[str, ...]]:
    """The criterion that a short form fails by itself, or else its folded letters and digits."""
    characters = [character for character in short if character.isalnum()]
    if len(characters) < 2 or len(short) > MAX_SHORT:
        return "short form length", ()
    caseless = any(character.isalpha() and character.lower() == character.upper() for character in characters)
    if not caseless and 2 * sum(map(str.isupper, characters)) < len(characters):
        return "upper case", ()
    return None, tuple(map(str.casefold, characters))
