"""Pairs that a corpus defines so plainly that rules find them. They stand in for a list, so that no gold is needed."""

from collections.abc import Iterable, Iterator

import regex

from abbrmine.extractors.neural.cues import cues_for
from abbrmine.extractors.neural.joints import BRACKETS, CUE
from abbrmine.extractors.neural.sites import find_sites
from abbrmine.extractors.schwartz_hearst import schwartz_hearst
from abbrmine.languages.prose import prose_data
from abbrmine.readers.labelled import Pair
from abbrmine.text.scripts import is_unspaced
from abbrmine.text.spelling import in_order
from abbrmine.training.distant import shared_initials

_COMPOUND = regex.compile(r"(?r)[\p{Han}\p{Katakana}ー・]{3,30}(?=[」』]?$)")
_NAME = r"(?:\p{Lu}[\p{L}-]+ (?:(?:\p{Ll}{1,5}(?: |['’])){0,3}))"


def seed_pairs(texts: Iterable[str], language: str) -> list[Pair]:
    data = prose_data(language)
    small = {*data["articles"], *data["prepositions"], *data["conjunctions"]}
    # A whole name: after an article in lower case, and up to the joint.
    name = regex.compile(rf"(?r)(?<=\b(?:\L<articles> |l['’])){_NAME}+\p{{L}}+$", articles=data["articles"] or ["the"])
    pairs = set()
    for text in texts:
        for found in schwartz_hearst(text):
            first = regex.split(r"\W", found.long)[0]
            whole = len(first) > 1 and first.lower() not in small
            if whole and not is_unspaced(found.long) and _is_regular(found.short, found.long):
                pairs.add((found.short, found.long))
        pairs.update(_other_pairs(text, language, name))
    return sorted(pairs)


def _is_regular(short: str, long: str) -> bool:
    """Schwartz–Hearst runs on to the left until the letters fit, so a long form with many unused words is suspect."""
    initials = [word[0].lower() for word in regex.findall(r"\w{5,}", long)]
    return sum(initial not in short.lower() for initial in initials) <= 1 and len(initials) <= len(short)


def _other_pairs(text: str, language: str, name: regex.Pattern[str]) -> Iterator[Pair]:
    """What Schwartz–Hearst cannot find: contractions, and names whose initials are reordered, as in a translation."""
    for start, end, joint, reach, kind in find_sites(text, cues_for(language)):
        short, before = text[start:end], text[reach:joint].rstrip()
        if reach > joint or kind not in (BRACKETS, CUE):
            continue
        if match := _COMPOUND.search(before):
            contracted = is_unspaced(short) and len(short) > 1 and in_order(short, match[0]) and short not in match[0]
            if contracted or (kind == CUE and short.isascii() and short.isupper()):
                yield short, match[0]
        elif short.isupper() and len(short) > 2 and (match := name.search(before)):
            words = len(regex.findall(r"\p{Lu}\p{Ll}", match[0]))
            if shared_initials(short, match[0]) >= 0.6 and abs(words - len(short)) <= 1:
                yield short, match[0]
