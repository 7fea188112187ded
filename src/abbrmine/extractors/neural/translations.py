"""Short forms said to come from another language: "Servicio Nacional de Salud (NHS, por sus siglas en inglés)"."""

import re

from abbrmine.extractors.neural.cues import Cues, end_of
from abbrmine.extractors.neural.joints import TRANSLATED, Site, leftwards
from abbrmine.extractors.neural.shorts import looks_short, short_after

_OPENING = re.compile("[(,]")
_LONGEST_REMARK = 70  # characters


def translated_site(text: str, language: int, cues: Cues) -> Site | None:
    """The site, if the name of a language at that place is part of a remark that gives a short form and no more."""
    for opening in _OPENING.finditer(text, max(language - _LONGEST_REMARK, 0), language):
        short = short_after(text, end_of(cues.remark.match(text, opening.end())))
        if not short or not looks_short(text[slice(*short)]):
            continue
        end = end_of(cues.remark.match(text, short[1]))
        # "(English, BBC)" lists two things, where "(English: BBC)" and "(BBC in English)" remark on one.
        bare = len(text[opening.end() : end].replace(",", " ", 1).split()) == 2 and "," in text[opening.end() : end]
        closed = opening[0] == "(" and text[end : end + 1] == ")" and not bare
        if end > language and (closed or cues.acronym.search(text, opening.end(), end)):
            return leftwards(short, opening.start(), TRANSLATED)
    return None
