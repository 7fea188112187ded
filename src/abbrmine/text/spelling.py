"""Whether a long form spells its short form."""

import re

WORD = re.compile(r"[^\W_]+")


def in_order(short: str, long: str) -> bool:
    """Whether the long form has the short form's letters and digits, in their order."""
    rest = iter(long.lower())
    return all(letter in rest for letter in short.lower() if letter.isalnum())


def by_initials(short: str, long: str) -> bool:
    return in_order(short, "".join(word[0] for word in WORD.findall(long)))


def by_capitals(short: str, long: str) -> bool:
    """Whether the writer marked the short form's letters, and no others, as in "eXpress Data Path"."""
    return not long.isupper() and "".join(filter(str.isupper, long)) == short.replace(".", "")


def opens_aside(text: str, span: tuple[int, int]) -> bool:
    """Whether a form in small letters only starts what its brackets hold, as "e.g." does, or is an [argument]."""
    start, end = span
    return text[start:end].islower() and text[start - 1 : start] in ("(", "[") and text[end : end + 1] != ")"


def spells_out(short: str, long: str) -> bool:
    """RFC5424 is an RFC, and no meaning of one. Nor is CD-ROM one of CD. "GNU's Not Unix" does spell GNU out."""
    letters = ["".join(filter(str.isalpha, form)).casefold() for form in (short, long)]
    bare, words = short.replace(".", ""), WORD.findall(long)
    if letters[0] == letters[1] or not words:
        return False
    if " " in short and words[0].islower() and short.startswith(f"{words[0]} "):  # "hors UE" has the short form UE
        return False
    if " " not in long:
        return bare.casefold() not in map(str.casefold, words)
    return by_initials(short, long) if words[0].casefold() == bare.casefold() else bare not in words
