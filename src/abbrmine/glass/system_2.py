"""Candidate System 2 (section 4): phrases that resemble a short form of the same passage, parentheses or not.

The paper names its ingredients and gives no formula, so this is a reconstruction; docs/method.md describes it. It has
no stop-word list: a word's length stands in for how little it matters.
"""

from typing import NamedTuple

import numpy as np

from abbrmine.compute.jit import Array, kernel
from abbrmine.glass.short_forms import ShortForms, find_short_forms
from abbrmine.pairs.words import (
    APOSTROPHE,
    BREAK,
    CAPITALISED,
    COMPOUND,
    HYPHEN,
    INITIALS,
    LOWER,
    MAX_LETTERS,
    PAUSE,
    Letters,
    Words,
)

NEAR = 3  # words between the two forms; up to here a weaker resemblance is enough
_MAX_WORDS = 15
_NOWHERE = 1 << 40

# Similarity is the credit earned, divided by one more than the number of letters, so that long matches count for more.
_INITIAL = 1.0  # a letter that starts a word
_INITIAL_OTHER_CASE = 0.7
_INITIAL_OF_SHORT_WORD = 0.3  # "of", "la": seldom part of an abbreviation
_INSIDE = 0.4  # a letter from inside a word
_INSIDE_COMPOUND = 0.7
_SKIP_SHORT_WORD = -0.1
_SKIP_WORD = -0.7
_PAUSE = -0.4  # a comma inside the phrase
_POOR_EDGE = -0.7  # the phrase starts or ends with a short word, or inside a longer name
_NONE = -99.0


class Matches(NamedTuple):
    """Inclusive ranges of words."""

    short_first: Array
    short_last: Array
    long_first: Array
    long_last: Array
    distance: Array
    similarity: Array


def score(documents: Array, distance: Array, similarity: Array) -> Array:
    """The prediction score of a pair, from its co-occurrence count, least distance and string similarity."""
    return np.asarray(similarity**2 * np.log2(1 + documents) * (0.5 + 1 / (2 + distance)), np.float32)


def find_matches(words: Words, letters: Letters, passages: Array, *, near: float, far: float) -> Matches:
    """Match within each passage, given by its bounds. `near` and `far` are the least similarities."""
    shorts = find_short_forms(words, letters, passages)
    packed, similarity = _match(words, letters, shorts, passages, near, far)
    occurrence, first, last, distance = packed.reshape(-1, 4).T
    form = np.searchsorted(shorts.offsets, occurrence, "right")
    whole = ~_fragments(form, first, last, similarity)
    return Matches(
        *(
            each[whole]
            for each in (shorts.firsts[occurrence], shorts.lasts[occurrence], first, last, distance, similarity)
        )
    )


@kernel
def _fragments(form: Array, first: Array, last: Array, similarity: Array) -> Array:
    """Mark each match that lies inside a better one for the same short form. Matches are in order of their start."""
    marks = np.zeros(len(form), np.bool_)
    for one in range(len(form)):
        for other in range(one + 1, len(form)):
            if first[other] > last[one]:
                break
            if form[one] == form[other]:
                marks[other] |= last[other] <= last[one] and similarity[other] < similarity[one]
                marks[one] |= first[other] == first[one] and similarity[one] < similarity[other]
    return marks


@kernel
def _match(
    words: Words, letters: Letters, shorts: ShortForms, passages: Array, near: float, far: float
) -> tuple[Array, Array]:
    """Return (the short form's nearest occurrence, first word, last word, distance) in a row, and the similarities."""
    found, similarities = [0][:0], [0.0][:0]
    credits, ends, spelling = np.empty(MAX_LETTERS + 1), np.empty(_MAX_WORDS), np.empty(MAX_LETTERS, np.int64)
    upcoming = shorts.offsets.copy()  # each form's first occurrence that is not behind us
    for passage in range(len(passages) - 1):
        stop = passages[passage + 1]
        for first in range(passages[passage], stop):
            key = passage * INITIALS + letters.base[letters.offsets[words.ids[first]]]
            for form in range(_bisect(shorts.keys, key), len(shorts.keys)):
                if shorts.keys[form] != key:
                    break
                low, high = shorts.offsets[form], shorts.offsets[form + 1]
                while upcoming[form] < high and shorts.firsts[upcoming[form]] < first:
                    upcoming[form] += 1
                after = upcoming[form]
                following = shorts.firsts[after] if after < high else _NOWHERE
                behind = first - shorts.lasts[after - 1] - 1 if after > low else _NOWHERE
                size = 0
                for word in words.ids[shorts.firsts[low] : shorts.lasts[low] + 1]:
                    for letter in range(letters.offsets[word], letters.offsets[word + 1]):
                        spelling[size] = letter
                        size += 1
                limit = min(first + _MAX_WORDS, following, stop)  # a phrase may not run into the short form
                least = (near if min(behind, following - limit) <= NEAR else far) * (size + 1)
                for length in range(_resemble(words, letters, spelling[:size], first, limit, least, credits, ends)):
                    ahead = following - first - length - 1
                    distance, similarity = min(ahead, behind), ends[length] / (size + 1)
                    if distance >= 0 and similarity >= (near if distance <= NEAR else far):
                        for value in (after if ahead <= behind else after - 1, first, first + length, distance):
                            found.append(value)
                        similarities.append(similarity)
    return np.array(found), np.array(similarities)


@kernel
def _bisect(values: Array, value: int) -> int:
    """np.searchsorted, in a form that compiles in a fraction of the time."""
    low, high = 0, len(values)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if values[middle] < value else (low, middle)
    return low


@kernel
def _resemble(
    words: Words, letters: Letters, spelling: Array, first: int, limit: int, least: float, credits: Array, ends: Array
) -> int:
    """Fill `ends` with the credit of each phrase that starts at `first`, by length, and return how many there are.

    `credits[n]` is the most that the words so far can earn by supplying, in order, the first n letters.
    """
    size = len(spelling)
    credits.fill(_NONE)
    credits[0] = _POOR_EDGE if _is_minor(words, letters, first) or _continues_name(words, first, first - 1) else 0.0
    characters = 0
    for at in range(first, limit):
        if at > first and words.joins[at] == BREAK:
            return at - first
        begin, end = letters.offsets[words.ids[at]], letters.offsets[words.ids[at] + 1]
        characters += end - begin
        minor, compound = _is_minor(words, letters, at), words.kinds[at] == COMPOUND
        pause = _PAUSE if at > first and words.joins[at] == PAUSE else 0.0
        skip = _NONE if at == first else _SKIP_SHORT_WORD if minor or (compound and end == begin + 1) else _SKIP_WORD
        hope = closing = _NONE
        for done in range(size, -1, -1):
            credit = credits[done] + pause
            credits[done] = credit + skip
            if credit < _NONE / 2:
                continue
            supplied = done
            for letter in range(begin, end):
                if supplied == size:
                    break
                if letters.base[letter] == letters.base[spelling[supplied]]:
                    same_case = letters.upper[letter] == letters.upper[spelling[supplied]]
                    if letter > begin:
                        credit += _INSIDE_COMPOUND if compound else _INSIDE
                    elif same_case and not (minor and at == first):
                        credit += _INITIAL
                    else:
                        credit += _INITIAL_OF_SHORT_WORD if minor else _INITIAL_OTHER_CASE
                    supplied += 1
                    credits[supplied] = max(credits[supplied], credit)
                    closing = max(closing, credit) if supplied == size else closing
                elif letter == begin and not compound:
                    break
        for done in range(size + 1):
            hope = max(hope, credits[done] + (size - done) * _INITIAL)
        if hope < least:
            return at - first
        poor = minor or _continues_name(words, at, at + 1)
        # Only a name or a compound goes on after the word that gives its last letter.
        closing = closing if words.kinds[at] == LOWER else credits[size]
        ends[at - first] = closing + (_POOR_EDGE if poor else 0.0) if characters > size + 1 else _NONE
    return limit - first


@kernel
def _is_minor(words: Words, letters: Letters, at: int) -> bool:
    word = words.ids[at]
    size = letters.offsets[word + 1] - letters.offsets[word]
    opens_sentence = words.kinds[at] == CAPITALISED and words.joins[at] == BREAK
    return bool((words.kinds[at] == LOWER and size <= 3) or (opens_sentence and size <= 2))


@kernel
def _continues_name(words: Words, at: int, neighbour: int) -> bool:
    """Whether a word at the edge of a phrase forms one name or compound with its neighbour outside."""
    if not 0 <= neighbour < len(words.ids):
        return False
    join = words.joins[max(at, neighbour)]
    if join == HYPHEN or join >= APOSTROPHE:
        return bool(join == HYPHEN)
    if words.kinds[at] == COMPOUND:
        return True
    # The first word of a sentence has a capital whatever it is.
    return bool(words.kinds[at] == words.kinds[neighbour] == CAPITALISED and words.joins[neighbour] != BREAK)
