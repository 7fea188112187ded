"""A noun that says what kind of thing a name is, as in "named entity recognition module (NER)", is no part of it."""

from functools import cache

from abbrmine.extractors.neural.names import Span
from abbrmine.languages.prose import prose_data
from abbrmine.text.forms import singular


@cache
def _generic_nouns(code: str | None) -> frozenset[str]:
    return frozenset(prose_data(code)["generic_nouns"])


def without_generic_noun(text: str, code: str | None, short: Span, long: Span) -> Span:
    """Cut such a noun from the end of a long form, if it gives no letter and the rest spells the short form."""
    words = text[long[0] : long[1]].rsplit(None, 1)
    if short < long or len(words) < 2 or words[1].lower() not in _generic_nouns(code):
        return long
    letters = [letter for letter in singular(text[short[0] : short[1]]).lower() if letter.isalnum()]
    name = words[0].lower()
    rest = iter(name)
    spelt = all(letter in rest for letter in letters) and letters[-1] in name.split()[-1]
    if spelt and name[-1].isalnum() and words[1][0].lower() != letters[-1]:
        return long[0], long[0] + len(words[0])
    return long
