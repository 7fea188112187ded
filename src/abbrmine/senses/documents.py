"""Which meaning each document that uses a short form has, judged together with the corpus's other such documents."""

from typing import NamedTuple

import numpy as np

from abbrmine.compute.jit import Array
from abbrmine.senses.choice import SURE_ENTRY, THRESHOLD, odds_of, probabilities
from abbrmine.senses.contexts import Rows
from abbrmine.senses.long_forms import NO_MEANING
from abbrmine.senses.profiles import Profiles, TermCounts, make_profiles
from abbrmine.senses.shapes import reads_as_word
from abbrmine.senses.stretches import Stretches, summed
from abbrmine.senses.uses import CONTEXT_TERMS

_MIN_CROWD = 4  # documents that use a short form without a long form, for their likeness to say anything
# They must have this much of their likeness to one another to the documents that spell a meaning out. They need more if
# they are many and those are few, since one document in hundreds may be alike by chance.
_TYPICAL, _BY_CHANCE = 0.72, 0.105
_FEW_LETTERS, _MIN_DEFINING = 2, 3  # two letters mean many things, so that one needs more documents and a sure entry
_MANY_LETTERS, _EASED = 4, 0.5  # four seldom mean two things: a sure entry needs less likeness
_MAX_COHESION = 0.1  # documents that are more alike share a template, which says nothing of a meaning


class Assignment(NamedTuple):
    meanings: Array  # for each document, a place among the short form's meanings, or NO_MEANING
    scores: Array
    profiles: Rows


def assign_documents(
    key: str, stretches: Stretches, spelled: Array, longs: Rows, trust: Array, counts: TermCounts
) -> Assignment:
    """`spelled` has the meaning that each document spells out, which wins, and teaches that meaning's profile.

    `trust` has each meaning's score, which is 1 if a reviewer accepted it. Such a one that no document spells out was
    added for the others.
    """
    is_open = spelled == NO_MEANING
    taught = summed(weighed.grouped(spelled[rows], longs.size) for rows, _, weighed in stretches())
    profiles, meanings, scores = make_profiles(taught, longs, counts), spelled.copy(), np.ones(len(spelled))
    if reads_as_word(key):  # its other mentions are mostly no abbreviation
        scores[is_open] = 0
    elif is_open.any():
        defining, crowd = np.bincount(spelled[~is_open], minlength=longs.size), int(is_open.sum())
        ease = np.where((trust >= SURE_ENTRY) & (sum(map(str.isupper, key)) >= _MANY_LETTERS), _EASED, 1)
        typical = _are_typical(stretches, spelled, defining, ease)
        is_crowded = len(key) <= _FEW_LETTERS and key.isascii()
        typical &= (defining > 1) | (trust > trust[~typical & (defining > 0)].max(initial=0))  # or a rival is as good
        supported = (defining >= _MIN_DEFINING) & (trust >= SURE_ENTRY) if is_crowded else defining > 0
        usual = ((trust == 1) & (defining == 0)) | (typical & supported)
        documents = np.maximum(defining, 1.0)
        documents += crowd * usual * documents / max(documents @ usual, 1)
        by_term, unexplained = Profiles(profiles), 0 if usual.any() else crowd - 1
        for rows, contexts, _ in stretches():
            odds, places = odds_of(contexts, by_term)[is_open[rows]], rows.start + np.flatnonzero(is_open[rows])
            chances = probabilities(np.where(usual, np.maximum(odds, 0), odds), documents, unexplained)
            scores[places] = chances.max(axis=1)
            meanings[places] = np.where(scores[places] >= THRESHOLD, chances.argmax(axis=1), NO_MEANING)
    return Assignment(meanings, scores, profiles)


def _likeness(stretches: Stretches, spelled: Array, defining: Array) -> tuple[float, Array]:
    """The mean cosine of two open documents, and that of an open one and one that spells each meaning out."""
    is_open, selves = spelled == NO_MEANING, 0.0
    crowds, taughts = list[Rows](), list[Rows]()
    for rows, contexts, weighed in stretches():
        cut = weighed.where(contexts.are_heaviest(CONTEXT_TERMS)).unit()  # as open documents' are
        crowds = [summed([*crowds, cut.grouped(np.where(is_open[rows], 0, NO_MEANING), 1)])]
        taughts = [summed([*taughts, cut.grouped(spelled[rows], len(defining))])]
        selves += (cut.lengths()[is_open[rows]] ** 2).sum()
    [crowd], [taught], size = crowds, taughts, int(is_open.sum())
    cohesion = (crowd.lengths()[0] ** 2 - selves) / (size * (size - 1))
    return cohesion, Profiles(taught).matches(crowd)[0] / size / np.maximum(defining, 1)


def _are_typical(stretches: Stretches, spelled: Array, defining: Array, ease: Array) -> Array:
    """For each meaning, whether its documents would not stand out among the open ones, which then have it too."""
    is_open = spelled == NO_MEANING
    if is_open.sum() < _MIN_CROWD:
        return np.zeros(len(defining), np.bool_)
    cohesion, affinity = _likeness(stretches, spelled, defining)
    needed = _TYPICAL + _BY_CHANCE * np.log(is_open.sum()) / np.sqrt(np.maximum(defining, 1))
    return np.asarray((affinity >= ease * needed * min(cohesion, _MAX_COHESION)) & (affinity > 0))
