"""Every span of words that could be a site's long form, and how the short form aligns with it.

A span starts at the joint, or up to two words from it, and grows outwards. One alignment of the short form grows with
it, so all the spans that share a near end cost a single pass over their letters.
"""

import numpy as np

from abbrmine.compute.jit import Array, inlined, kernel
from abbrmine.extractors.neural.joints import COLON, CUE, DOUBTFUL
from abbrmine.extractors.neural.words import (
    ALL_CAPITALS,
    ARTICLE,
    CAPITAL,
    CONJUNCTION,
    DEPTH,
    DIGIT,
    END,
    GAP,
    GLUED,
    HIRAGANA,
    HYPHEN,
    MAX_WORDS,
    SENTENCE,
    SHAPE,
    SMALL,
    STAND_IN,
    START,
)
from abbrmine.text.forms import adds_plural, may_be_plural

MAX_SKIPPED = 2
MAX_LETTERS = 14
# Columns of a span: its site, its characters, and the numbers of its words nearest to the joint and farthest from it.
SITE, FIRST, LAST, NEAR, FAR = range(5)

# An alignment is one integer: its score on top, and below it the counts of its steps, so max() carries both.
_INITIAL, _MINOR_INITIAL, _PART, _NEXT, _INSIDE, _SMALL_INSIDE, _NULL, _NULL_DIGIT = range(8)
_SKIP, _SKIP_MINOR, _OPENING, _NEAR_HIT = range(8, 12)
_SHIFT = np.cumsum(np.array([0, 4, 4, 4, 4, 4, 4, 4, 4, 5, 5, 1, 1]))
_COUNTS, _SCORE = 12, int(_SHIFT[-1])
_GAIN = (np.array([10, 5, 8, 6, 3, 6, -7, -1, -4, -1, 5, 0]) << _SCORE) + (1 << _SHIFT[:-1])
_IMPOSSIBLE = -2000 << _SCORE
ALIGNED = _COUNTS + 8  # features


@kernel
def read_shorts(points: Array, sites: Array, classes: Array, letters: Array) -> tuple[Array, Array]:
    """Each site's letters to align, without a plural s or the doubling of EE. UU., and their number.

    Below the letters, a second row marks the small ones of a form that also has capitals.
    """
    shorts, sizes = np.zeros((len(sites), 2, MAX_LETTERS), np.int64), np.zeros(len(sites), np.int64)
    for site in range(len(sites)):
        short, size, capitals = shorts[site, 0], 0, 0
        for at in range(sites[site, 0], sites[site, 1]):
            capitals += classes[points[at]] == CAPITAL
            if letters[points[at]] and size < MAX_LETTERS:
                short[size], shorts[site, 1, size] = letters[points[at]], classes[points[at]] == SMALL
                size += 1
        for place in range(size):
            shorts[site, 1, place] &= capitals > 0 and place > 0
        if may_be_plural(size, capitals, points[sites[site, 1] - 1]):
            size -= 1
        if size == 4 and short[0] == short[1] and short[2] == short[3]:
            short[1], size = short[2], 2
        sizes[site] = size
    return shorts, sizes


@kernel
def list_spans(
    points: Array,
    sites: Array,
    shorts: Array,
    sizes: Array,
    words: Array,
    counts: Array,
    classes: Array,
    letters: Array,
    sounds: Array,
    width: int,
) -> tuple[Array, Array]:
    """Return the spans, and for each a row of `width` features, of which the first `ALIGNED` are filled in."""
    spans = np.empty((counts.sum() * (MAX_SKIPPED + 1), 5), np.int64)
    features = np.empty((len(spans), width), np.float32)
    aligned = np.zeros((MAX_SKIPPED + 1, MAX_WORDS, 2), np.int64)
    states = np.empty((3, MAX_LETTERS + 1), np.int64)
    total = 0
    for site in range(len(sites)):
        short, size = shorts[site], sizes[site]
        rightwards = sites[site, 3] > sites[site, 2]
        own, count, best = words[site], counts[site], _IMPOSSIBLE
        for number in range(count):  # a long form does not contain its short form
            if own[number, SHAPE] == ALL_CAPITALS and _spells(points, letters, own[number], sites[site]):
                count = number
                break
        nears = min(MAX_SKIPPED + 1, count) if size else 0
        perfect = 10 * size + 3  # about the score of a span whose initials are the letters
        for near in range(nears):
            stop = min(count, near + 3 * size + 5)
            reach = stop if near == 0 else min(stop, near + size + 4)
            aligned[near, :, 0], aligned[near, :, 1] = _IMPOSSIBLE, 0
            best = max(
                best,
                _align(
                    points, classes, letters, sounds, short, size, own[near:reach], rightwards, states, aligned[near]
                ),
            )
            if best >> _SCORE >= perfect:
                nears = near + 1
                break
        if sites[site, 4] >= COLON and (best >> _SCORE) < (6 if sites[site, 4] >= DOUBTFUL else 4) * size:
            continue  # such a joint defines nothing without a fair match
        for near in range(nears):
            if near and own[near, GAP] == SENTENCE:
                break
            # The nearest word may stand in brackets that close right after it, as in "prostaglandin E(2)".
            closes = own[near, DEPTH] == 1 and near == 0 and not rightwards and points[own[0, END]] == ord(")")
            top, sentences = _IMPOSSIBLE, 0
            for far in range(near, min(count, near + 3 * size + 5)):
                sentences += far > near and own[far, GAP] == SENTENCE
                alignment, hit = aligned[near, far - near, 0], aligned[near, far - near, 1]
                shorter, top = top, max(top, alignment)
                if sentences > 1 or (own[far, START] < sites[site, 1] and own[far, END] > sites[site, 0]):
                    break
                if top >> _SCORE >= perfect and (top >> _SCORE) - (alignment >> _SCORE) > 12:
                    break  # several words past a perfect match
                if top >> _SCORE >= perfect and rightwards and sites[site, 4] == CUE and not hit:
                    break  # after "stands for", the sentence simply goes on
                if own[far, DEPTH] or (own[near, DEPTH] and not closes):
                    continue
                if best >> _SCORE > 7 * size + 3 and (best >> _SCORE) - (alignment >> _SCORE) > 21:
                    continue  # far worse than a good match
                # Of the spans that leave words out beside the joint, only those that match well are worth a look.
                if near and (alignment >> _SCORE) < max((best >> _SCORE) - 4, 8):
                    continue
                if ARTICLE <= own[far, SHAPE] <= CONJUNCTION and not hit:
                    continue
                first, last = (near, far) if rightwards else (far, near)
                if own[last, END] - own[first, START] <= sites[site, 1] - sites[site, 0]:
                    continue
                if own[far, SHAPE] == DIGIT and own[far + 1, GAP] in (GLUED, HYPHEN) and not rightwards:
                    continue  # the middle of "2,4,6-trinitrobenzene", or the end of another name
                if ARTICLE <= own[first, SHAPE] <= CONJUNCTION and letters[points[own[first, START]]] != short[0, 0]:
                    continue
                span = spans[total]
                span[SITE], span[FIRST], span[LAST] = site, own[first, START], own[last, END] + closes
                span[NEAR], span[FAR] = near, far
                features[total].fill(0)
                _describe(features[total], alignment, hit, best, shorter, size, near)
                total += 1
    return spans[:total], features[:total]


@inlined
def _align(
    points: Array,
    classes: Array,
    letters: Array,
    sounds: Array,
    short: Array,
    size: int,
    words: Array,
    rightwards: bool,
    states: Array,
    out: Array,
) -> int:
    """For each span of `words` from the first, write its best alignment and whether that uses its farthest word."""
    best = _IMPOSSIBLE
    # By letters taken: the word so far has given none; has given some; has just given one.
    states.fill(_IMPOSSIBLE)
    states[0, 0] = 0
    for number in range(len(words)):
        start, end = words[number, START], words[number, END]
        minor = words[number, SHAPE] > ALL_CAPITALS or words[number, SHAPE] == HIRAGANA
        _drop_letters(states[0], short[0], size, rightwards)
        # In "oxytocin (OT) receptor", the letters come from the words, and not from their abbreviation.
        repeats = words[number, DEPTH] > 0 and words[number, SHAPE] == ALL_CAPITALS and points[start - 2] <= 32
        minor |= repeats
        for offset in range(0 if repeats else end - start):
            at = start + offset if rightwards else end - 1 - offset
            letter, kind = letters[points[at]], classes[points[at]]
            stand_in, sound = words[number, STAND_IN] if at == start else 0, sounds[letter]
            for taken in range(size, 0, -1):
                states[1, taken] = max(states[1, taken], states[2, taken])
                states[2, taken] = _IMPOSSIBLE
                place = taken - 1 if rightwards else size - taken
                wanted = short[0, place]
                if wanted != letter and wanted != stand_in and not (0 <= wanted - 97 < 26 and sound >> wanted - 97 & 1):
                    continue
                fresh = states[0, taken - 1] + (_GAIN[_NEAR_HIT] if number == 0 else 0)
                if at == start:
                    gain = _GAIN[_MINOR_INITIAL if minor else _INITIAL] + (_GAIN[_OPENING] if place == 0 else 0)
                    # Going leftwards, the letter after this initial was taken for one from inside a word.
                    bonus = 0 if rightwards else _GAIN[_NEXT] - _GAIN[_INSIDE]
                    follows = states[2, taken - 1]
                    if follows >> _SHIFT[_INSIDE] & 15 and not short[1, min(place + 1, size - 1)]:
                        follows += bonus
                    states[2, taken] = gain + max(fresh, states[1, taken - 1], follows)
                elif CAPITAL <= kind <= DIGIT or classes[points[at - 1]] == DIGIT:  # a part of its own
                    states[2, taken] = max(fresh, states[1, taken - 1], states[2, taken - 1]) + _GAIN[_PART]
                else:
                    apart = max(fresh, states[1, taken - 1]) + _GAIN[_SMALL_INSIDE if short[1, place] else _INSIDE]
                    states[2, taken] = max(apart, states[2, taken - 1] + _GAIN[_NEXT])
        for taken in range(size + 1):
            states[0, taken] += _GAIN[_SKIP_MINOR if minor else _SKIP]
            states[1, taken] = max(states[1, taken], states[2, taken])
        _drop_letters(states[1], short[0], size, rightwards)
        out[number, 0], out[number, 1] = max(states[0, size], states[1, size]), states[1, size] >= states[0, size]
        best = max(best, out[number, 0])
        for taken in range(size + 1):
            states[0, taken] = max(states[0, taken], states[1, taken])
            states[1, taken] = states[2, taken] = _IMPOSSIBLE
    return best


@inlined
def _drop_letters(states: Array, short: Array, size: int, rightwards: bool) -> None:
    for taken in range(1, size + 1):
        letter = short[taken - 1 if rightwards else size - taken]
        states[taken] = max(states[taken], states[taken - 1] + _GAIN[_NULL_DIGIT if letter <= ord("9") else _NULL])


@inlined
def _describe(row: Array, alignment: int, hit: int, best: int, shorter: int, size: int, near: int) -> None:
    for count in range(_COUNTS):
        value = (alignment & (1 << _SHIFT[count + 1]) - 1) >> _SHIFT[count]
        row[count] = value / size if count <= _NULL_DIGIT else min(value, 6) / 3 if count <= _SKIP_MINOR else value
    score, top, more = alignment >> _SCORE, best >> _SCORE, row[_COUNTS:]
    more[0], more[1], more[2] = max(score / (10 * size + 5), -1), min(top - score, 30) / 10, score == top
    more[3], more[4], more[5] = hit, score > shorter >> _SCORE, near
    more[6], more[7] = row[_NULL] == 0, max(top / (10 * size + 5), -1)


@inlined
def _spells(points: Array, letters: Array, word: Array, site: Array) -> bool:
    """The site's short form, with or without its plural s, starts at the word and ends where a word does."""
    size = site[1] - site[0] - adds_plural(points[site[1] - 1], points[word[END] - 1])
    end = word[START] + size
    if end > len(points) or (end < len(points) and letters[points[end]]):
        return False
    same = 0
    for place in range(size):
        same += letters[points[word[START] + place]] == letters[points[site[0] + place]]
    return bool(same == size)
