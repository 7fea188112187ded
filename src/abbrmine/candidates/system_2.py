"""Candidate System 2 (section 4): phrases that resemble a short form of the same passage, parentheses or not.

The paper names its ingredients and gives no formula, so this is a reconstruction; docs/method.md describes it. It has
no stop-word list: a word's length stands in for how little it matters.
"""

from typing import NamedTuple

import numpy as np

from abbrmine.candidates.words import (
    APOSTROPHE,
    BREAK,
    CAPITALISED,
    COMPOUND,
    HYPHEN,
    LOWER,
    PAUSE,
    SHORT_FORM,
    SPACE,
    Letters,
    Words,
)
from abbrmine.jit import Array, kernel

NEAR = 3  # words between the two forms; up to here a weaker resemblance is enough
MAX_COMPOUND = 6  # characters in a Han or katakana short form
_MAX_WORDS = 15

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
    found = _match_passages(words, letters, passages, near, far)
    found = found[~_fragments(found, words.ids)]
    return Matches(*found[:, :5].astype(np.int64).T, found[:, 5])


@kernel
def _fragments(found: Array, ids: Array) -> Array:
    """Mark each match that lies inside a better one for the same short form. Matches are in order of their start."""
    marks = np.zeros(len(found), np.bool_)
    for one in range(len(found)):
        for other in range(one + 1, len(found)):
            short, _, first, last, _, similarity = found[one]
            other_short, _, other_first, other_last, _, other_similarity = found[other]
            if other_first > last:
                break
            if ids[int(short)] == ids[int(other_short)]:
                marks[other] |= other_last <= last and other_similarity < similarity
                marks[one] |= other_first == first and last <= other_last and similarity < other_similarity
    return marks


@kernel
def _size(words: Words, letters: Letters, first: int, last: int) -> int:
    size = 0
    for word in words.ids[first : last + 1]:
        size += letters.offsets[word + 1] - letters.offsets[word]
    return size


@kernel
def _short_forms(words: Words, letters: Letters, start: int, stop: int) -> list[tuple[int, int, int, int]]:
    """(first letter, identity, first word, last word) of each likely short form, sorted."""
    found = []
    run = start
    for at in range(start, stop):
        word = words.ids[at]
        initial = np.int64(letters.base[letters.offsets[word]])
        if words.kinds[at] == SHORT_FORM:
            found.append((initial, np.int64(word), at, at))
        elif words.kinds[at] == COMPOUND:
            if 2 <= _size(words, letters, at, at) <= MAX_COMPOUND:
                found.append((initial, np.int64(word), at, at))
            # The segmenter cuts up a contraction that it does not know, so a short run of words counts too.
            run = run if words.joins[at] == SPACE else at
            ends_run = at + 1 == stop or words.joins[at + 1] != SPACE
            if ends_run and 0 < at - run < 3 and _size(words, letters, run, at) <= MAX_COMPOUND:
                identity = np.int64(1)
                for part in words.ids[run : at + 1]:
                    identity = identity * 0x1F3D5B79 + part
                found.append((np.int64(letters.base[letters.offsets[words.ids[run]]]), -identity, run, at))
    found.sort()
    return found


@kernel
def _match_passages(words: Words, letters: Letters, passages: Array, near: float, far: float) -> Array:
    found = [(0.0, 0.0, 0.0, 0.0, 0.0, 0.0)][:0]
    credits, ends = np.empty(12), np.empty(_MAX_WORDS)
    for start, stop in zip(passages[:-1], passages[1:]):  # noqa: B905, RUF007 (numba has neither)
        shorts = _short_forms(words, letters, start, stop)
        if not shorts:
            continue
        places = np.array([short[2] for short in shorts])
        groups = np.array(
            [at for at in range(len(shorts) + 1) if at in (0, len(shorts)) or shorts[at][1] != shorts[at - 1][1]]
        )
        initials = np.array([shorts[at][0] for at in groups[:-1]])
        spellings = [_spelling(words, letters, shorts[at][2], shorts[at][3]) for at in groups[:-1]]
        for first in range(start, stop):
            initial = letters.base[letters.offsets[words.ids[first]]]
            for group in range(np.searchsorted(initials, initial), len(initials)):
                if initials[group] != initial:
                    break
                low, high = groups[group], groups[group + 1]
                after = low + np.searchsorted(places[low:high], first)
                if after < high and places[after] == first:
                    continue
                # A phrase may not run into the short form's next occurrence.
                limit = min(first + _MAX_WORDS, places[after] if after < high else stop)
                behind = first - shorts[after - 1][3] - 1 if after > low else stop
                is_near = behind <= NEAR or (after < high and places[after] - first <= _MAX_WORDS + NEAR)
                spelling = spellings[group]
                scale = len(spelling) + 1
                least = (near if is_near else far) * scale
                for length in range(_resemble(words, letters, spelling, first, limit, least, credits, ends)):
                    last = first + length
                    ahead = places[after] - last - 1 if after < high else stop
                    distance = min(ahead, behind)
                    if distance >= 0 and ends[length] >= (near if distance <= NEAR else far) * scale:
                        short = shorts[after if ahead <= behind else after - 1]
                        found.append(
                            (
                                short[2] + 0.0,
                                short[3] + 0.0,
                                first + 0.0,
                                last + 0.0,
                                distance + 0.0,
                                ends[length] / scale,
                            )
                        )
    return np.array(found).reshape(-1, 6) if found else np.empty((0, 6))


@kernel
def _spelling(words: Words, letters: Letters, first: int, last: int) -> Array:
    """Where the letters of some words are in `letters`."""
    return np.array(
        [at for word in words.ids[first : last + 1] for at in range(letters.offsets[word], letters.offsets[word + 1])]
    )


@kernel
def _resemble(
    words: Words, letters: Letters, spelling: Array, first: int, limit: int, least: float, credits: Array, ends: Array
) -> int:
    """Fill `ends` with the credit of each phrase that starts at `first`, by length, and return how many there are.

    `credits[n]` is the most that the words so far can earn by supplying, in order, the first n letters.
    """
    size = len(spelling)
    credits[: size + 1] = _NONE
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
        hope = _NONE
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
                elif letter == begin and not compound:
                    break
        for done in range(size + 1):
            hope = max(hope, credits[done] + (size - done) * _INITIAL)
        if hope < least:
            return at - first
        poor = minor or _continues_name(words, at, at + 1)
        ends[at - first] = credits[size] + (_POOR_EDGE if poor else 0.0) if characters > size + 1 else _NONE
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
