"""Choosing among a short form's meanings, and none of them, by prior and context."""

import numpy as np

from abbrmine.compute.jit import Array
from abbrmine.senses.contexts import Rows
from abbrmine.senses.profiles import Profiles

THRESHOLD = 0.5  # the least probability of an answer, in every language
SURE_ENTRY = 0.85  # the score of a plain definition

# Fitted to held-out uses in four languages; docs/senses.md has the formula and the method.
_SHARPNESS, _SMOOTHING = 2.6, 0.07
_CHANCE, _USUAL_LENGTH = 0.049, 6  # the cosine of an unrelated profile and a context of that length
_CHANCE_GROWTH, _MAX_LENGTH = 0.9, 10  # it grows with this power of the length, up to there
_PRIOR_POWER, _UNSEEN = 0.54, 0.55  # of a number of documents; and those that count for meanings yet to be met
_TELLING_LENGTH, _UNSEEN_WITHOUT_CONTEXT = 4.5, 0.02  # a shorter context, such as a query's, cannot show a new meaning
_SCORE_ODDS, _USUAL_SCORE, _LEAST_SCORE = 18, 0.95, 0.85  # an entry's score says how right and how prominent it is
_LETTER_ODDS, _USUAL_LETTERS, _MOST_LETTERS = 0.45, 3, 5  # a longer short form has fewer meanings


def odds_of(contexts: Rows, profiles: Profiles) -> Array:
    """The log of how much likelier each context is under each meaning than under an unknown one. No context gives 0."""
    lengths = contexts.lengths()[:, None]
    expected = _CHANCE * lengths * (np.minimum(lengths, _MAX_LENGTH) / _USUAL_LENGTH) ** _CHANCE_GROWTH
    return np.asarray(_SHARPNESS * np.log((profiles.matches(contexts) + _SMOOTHING) / (expected + _SMOOTHING)))


def entry_odds(scores: Array, letters: Array) -> Array:
    """What a mined entry itself says for its meaning, in any context."""
    by_score = _SCORE_ODDS * (np.maximum(scores, _LEAST_SCORE) - _USUAL_SCORE)
    return np.asarray(by_score + _LETTER_ODDS * (np.minimum(letters, _MOST_LETTERS) - _USUAL_LETTERS))


def benefit_of_doubt(contexts: Rows, unexplained: float) -> Array:
    """What every known meaning gains in a brief context."""
    unseen = np.clip(_UNSEEN * (contexts.lengths()[:, None] / _TELLING_LENGTH) ** 4, _UNSEEN_WITHOUT_CONTEXT, _UNSEEN)
    return np.asarray(_PRIOR_POWER * np.log((unexplained + _UNSEEN) / (unexplained + unseen)))


def probabilities(odds: Array, documents: Array, unexplained: float) -> Array:
    """Of each meaning in each context. `documents` have that meaning, and `unexplained` ones no known one."""
    joint = np.exp(np.minimum(odds, 50)) * documents**_PRIOR_POWER
    return np.asarray(joint / (joint.sum(axis=1, keepdims=True) + (unexplained + _UNSEEN) ** _PRIOR_POWER))


def reordered(odds: Array, documents: Array, more: Array) -> Array:
    """Add `more` odds among the meanings, and leave the chance that it is none of them as it was."""
    prior = _PRIOR_POWER * np.log(documents)
    before, after = (np.logaddexp.reduce(each + prior, axis=1, keepdims=True) for each in (odds, odds + more))
    return np.asarray(odds + more + before - after)
