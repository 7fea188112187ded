"""From a rank to a confidence.

The scorer learns what a gold lists, and so puts a rare term that is plainly defined beside a famous chance match. A
second, small model learns from judged entries which ones are right.
"""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from abbrmine.compute.jit import Array
from abbrmine.miner import MIN_SCORE
from abbrmine.miner.features.competition import greatest
from abbrmine.miner.features.table import as_arrays
from abbrmine.miner.ranker.trees import Trees, probabilities

_SURE = 0.9
_PROMINENCE = {"pooled_documents": 0.5, "short_documents": 0.15, "occurrences": 0.2}  # powers, in the odds
_LEAST_PROMINENCE = 0.12  # of a pair that nothing defines; nearly all below it are chance
_LEAST_CONFIDENCE = 0.3  # of the extractor, for a pair that ranks lower
# A pair that no sentence defines needs this many documents, or else odds so many times as good. Two short forms
# side by side, as in "USB CDC", match their two expansions and yet are no abbreviation.
_SUPPORT, _DOUBT, _DOUBT_OF_TWO_WORDS = 3, 3, 30
_MANY_INITIALS = 4  # seldom match by chance, and need no more support
_PROMINENT = 4  # a likely entry in capitals gains so many times its prominence's odds
_MIN_LETTERS_PER_LETTER = 1.8
_LONE_LETTER = ("short_letters", "short_capitals", "bracketed_rate", "reversed_rate")


class Contenders(NamedTuple):
    """The citation forms that may become entries."""

    rows: Array
    features: dict[str, Array]


def find_contenders(rows: pa.Table, ranks: Array) -> Contenders:
    """A group of variants is cited by its best ranked form."""
    leaders = rows["leader"].to_numpy()
    order = np.lexsort([-ranks, leaders])
    cited = order[np.diff(leaders[order], prepend=-1) > 0]
    defined = rows["pooled_confidence"].to_numpy()[cited] >= _LEAST_CONFIDENCE
    # A lone letter is a variable, an option or a label, unless it is a capital in brackets after its long form.
    letters, capital, bracketed, backwards = (rows[name].to_numpy()[cited] for name in _LONE_LETTER)
    plausible = (letters > 1) | ((capital > 0) & (bracketed > backwards))
    prominence = _prominence(rows, ranks)
    cited = np.sort(cited[plausible & (defined | (prominence[cited] >= _LEAST_PROMINENCE))])
    shorts = rows["short"].combine_chunks().dictionary_encode().indices.to_numpy()
    compared = {"rank": ranks, "prominence": prominence, "rank_against_best": ranks / greatest(ranks, shorts)[shorts]}
    features = {name: values for name, values in as_arrays(rows.take(cited)).items() if "cosine" not in name}
    return Contenders(cited, features | {name: values[cited] for name, values in compared.items()})


def _prominence(rows: pa.Table, ranks: Array) -> Array:
    """The rank, raised for what many documents use. Trees cannot reach past the counts that they were trained on."""
    odds = ranks * np.prod([np.fmax(rows[name].to_numpy(), 1) ** power for name, power in _PROMINENCE.items()], axis=0)
    return np.asarray(odds / (odds + 1 - ranks))


def confidences(trust: Trees, contenders: Contenders) -> Array:
    """The probability of being right, up to `_SURE`. Beyond it the entries are alike, and prominence orders them."""
    features = contenders.features
    right = probabilities(trust, features)
    unsupported = (features["pooled_confidence"] == 0) & (features["pooled_documents"] < _SUPPORT)
    doubt = np.where(features["short_spaces"] > 0, _DOUBT_OF_TWO_WORDS, _DOUBT)
    unsupported &= (features["short_spaces"] > 0) | (features["aligned_initials"] < _MANY_INITIALS)
    right = np.where(unsupported, _with_odds(right, 1 / doubt), right)
    is_likely = (right >= MIN_SCORE) & (features["short_capitals"] > 1) & (features["short_spaces"] == 0)
    prominent = _PROMINENT * features["prominence"] / np.maximum(1 - features["prominence"], 1e-9)
    right = np.where(is_likely, _with_odds(right, np.maximum(prominent, 1)), right)
    return np.where(right < _SURE, right, _SURE + (1 - _SURE) * features["prominence"])


def _with_odds(probability: Array, factor: Array) -> Array:
    return np.asarray(probability * factor / (probability * factor + 1 - probability))


def may_be_plain(contenders: Contenders) -> Array:
    """Those that a sentence seems to define, and whose forms are an abbreviation and a phrase, not program code."""
    features = contenders.features
    phrase = (features["holds_short"] == 0) & (features["letters_per_letter"] >= _MIN_LETTERS_PER_LETTER)
    return np.asarray((features["pooled_confidence"] > 0) & (features["short_letters"] > 1) & phrase)
