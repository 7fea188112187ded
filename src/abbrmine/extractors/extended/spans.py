"""Every span of words that could be a site's long form, with its features.

A span starts at the joint, or up to two words from it, and grows outwards. One alignment of the short form grows with
it, so all the spans that share a near end cost a single pass over their letters.
"""

import numpy as np

from abbrmine.extractors.extended.sites import COLON, CUE, JOINTS
from abbrmine.extractors.extended.words import (
    ALL_CAPITALS,
    ARTICLE,
    BRACKET,
    CAPITAL,
    CONJUNCTION,
    DEPTH,
    DIGIT,
    END,
    GAP,
    GAPS,
    HAN,
    HAS_CAPITAL,
    HIRAGANA,
    HYPHEN,
    KATAKANA,
    MAX_WORDS,
    NO_WORD,
    NUMBER,
    PAUSE,
    SENTENCE,
    SHAPE,
    SHAPES,
    SMALL,
    START,
)  # fmt: skip
from abbrmine.jit import Array, kernel

MAX_SKIPPED = 2
_MAX_LETTERS = 14

# An alignment is one integer: its score on top, and below it five bits for each count, so max() carries both.
_INITIAL, _MINOR_INITIAL, _NEXT, _INSIDE, _NULL, _NULL_DIGIT, _SKIP, _SKIP_MINOR, _FIRST, _NEAR_HIT = range(10)
_COUNTS = 10
_SCORE = 5 * _COUNTS
_GAIN = np.array(
    [(score << _SCORE) + (1 << 5 * count) for count, score in enumerate((10, 5, 6, 3, -7, -1, -4, -1, 5, 0))]
)
_IMPOSSIBLE = -2000 << _SCORE

_SHORT, _ALIGNED, _WHOLE = 12, _COUNTS + 8, 20  # how many features describe the short form, the alignment and the span
FEATURES = JOINTS + 1 + _SHORT + _ALIGNED + _WHOLE + 6 * SHAPES + 3 * GAPS


@kernel
def list_spans(
    points: Array, sites: Array, words: Array, counts: Array, classes: Array, letters: Array
) -> tuple[Array, Array]:
    """Return each span's (site, start, end), and its features."""
    spans = np.empty((counts.sum() * (MAX_SKIPPED + 1), 3), np.int64)
    features = np.empty((len(spans), FEATURES), np.float32)
    short, about_short = np.zeros(_MAX_LETTERS, np.int64), np.zeros(_SHORT, np.float32)
    aligned = np.zeros((MAX_SKIPPED + 1, MAX_WORDS, 2), np.int64)
    size = 0
    for site in range(len(sites)):
        spelling = short[: _read_short(points[sites[site, 0] : sites[site, 1]], classes, letters, short, about_short)]
        rightwards = sites[site, 3] > sites[site, 2]
        own, count, best = words[site], counts[site], _IMPOSSIBLE
        for number in range(count):  # a long form does not contain its short form
            if own[number, SHAPE] == ALL_CAPITALS and _spells(points, letters, own[number], spelling):
                count = number
                break
        nears = min(MAX_SKIPPED + 1, count) if len(spelling) else 0
        perfect = 10 * len(spelling) + 3  # about the score of a span whose initials are the letters
        for near in range(nears):
            stretch = own[near : min(count, near + 3 * len(spelling) + 5)]
            best = max(best, _align(points, letters, spelling, stretch, rightwards, near == 0, aligned[near]))
            if best >> _SCORE >= perfect:
                nears = near + 1
                break
        if sites[site, 4] >= COLON and (best >> _SCORE) < 4 * len(spelling):
            continue  # such a joint defines nothing without a fair match
        for near in range(nears):
            if near and own[near, GAP] == SENTENCE:
                break
            top, sentences = _IMPOSSIBLE, 0
            for far in range(near, min(count, near + 3 * len(spelling) + 5)):
                sentences += far > near and own[far, GAP] == SENTENCE
                alignment, hit = aligned[near, far - near, 0], aligned[near, far - near, 1]
                shorter, top = top, max(top, alignment)
                if sentences > 1 or (own[far, START] < sites[site, 1] and own[far, END] > sites[site, 0]):
                    break
                if top >> _SCORE >= perfect and (top >> _SCORE) - (alignment >> _SCORE) > 12:
                    break  # several words past a perfect match
                if top >> _SCORE >= perfect and rightwards and sites[site, 4] == CUE and not hit:
                    break  # after "stands for", the sentence simply goes on
                # Of the spans that leave words out beside the joint, only those that match well are worth a look.
                if (
                    own[far, DEPTH]
                    or own[near, DEPTH]
                    or (near and (alignment >> _SCORE) < max((best >> _SCORE) - 4, 8))
                ):
                    continue
                first, last = (near, far) if rightwards else (far, near)
                if ARTICLE <= own[far, SHAPE] <= CONJUNCTION and not hit:
                    continue
                spans[size, 0], spans[size, 1], spans[size, 2] = site, own[first, START], own[last, END]
                row = features[size]
                row.fill(0)
                row[sites[site, 4]], row[JOINTS] = 1, rightwards
                for at in range(_SHORT):
                    row[JOINTS + 1 + at] = about_short[at]
                _alignment_features(row[JOINTS + 1 + _SHORT :], alignment, hit, best, shorter, len(spelling), near)
                _span_features(
                    row[JOINTS + 1 + _SHORT + _ALIGNED :], points, letters, spelling, own, near, far, rightwards
                )
                size += 1
    return spans[:size], features[:size]


@kernel
def _read_short(points: Array, classes: Array, letters: Array, short: Array, about: Array) -> int:
    """Fill in the letters to align, without a plural s or the doubling of EE. UU., and describe the form."""
    about.fill(0)
    size = capitals = 0
    for point in points:
        kind = classes[point]
        capitals += kind == CAPITAL
        about[
            0 if kind == SMALL else 1 if kind == CAPITAL else 2 if kind == DIGIT else 3 if kind <= HIRAGANA else 4
        ] += 1 / len(points)
        about[5] = max(about[5], point <= 32)
        if letters[point] and size < _MAX_LETTERS:
            short[size] = letters[point]
            size += 1
    if size > 2 and points[-1] == ord("s") and capitals > 1:
        size -= 1
    if size == 4 and short[0] == short[1] and short[2] == short[3]:
        short[1], size = short[2], 2
    about[6], about[7], about[8], about[9] = size / 5, size == 1, size == 2, min(capitals, 6) / 3
    about[10], about[11] = capitals == 1 and classes[points[0]] == CAPITAL and size > 1, capitals == 0
    return size


@kernel
def _align(
    points: Array, letters: Array, short: Array, words: Array, rightwards: bool, nearest: bool, out: Array
) -> int:
    """For each span of `words` from the first, write its best alignment and whether that uses its farthest word."""
    size, best = len(short), _IMPOSSIBLE
    # By letters taken: the word so far has given none; has given some; has just given one.
    states = np.full((3, size + 1), _IMPOSSIBLE)
    states[0, 0] = 0
    for number in range(len(words) if nearest else min(len(words), size + 4)):
        start, end = words[number, START], words[number, END]
        minor = words[number, SHAPE] > ALL_CAPITALS or words[number, SHAPE] == HIRAGANA
        _drop_letters(states[0], short, rightwards)
        for offset in range(end - start):
            at = start + offset if rightwards else end - 1 - offset
            letter = letters[points[at]]
            for taken in range(size, -1, -1):
                states[1, taken] = max(states[1, taken], states[2, taken])
                states[2, taken] = _IMPOSSIBLE
                place = taken - 1 if rightwards else size - taken
                if taken and (short[place] == letter or (at == start and short[place] == words[number, NUMBER])):
                    fresh = states[0, taken - 1] + (_GAIN[_NEAR_HIT] if number == 0 else 0)
                    if at == start:
                        gain = _GAIN[_MINOR_INITIAL if minor else _INITIAL] + (_GAIN[_FIRST] if place == 0 else 0)
                        # Going leftwards, the letter after this initial was taken for one from inside a word.
                        bonus = 0 if rightwards else _GAIN[_NEXT] - _GAIN[_INSIDE]
                        states[2, taken] = gain + max(fresh, states[1, taken - 1], states[2, taken - 1] + bonus)
                    else:
                        apart = max(fresh, states[1, taken - 1]) + _GAIN[_INSIDE]
                        states[2, taken] = max(apart, states[2, taken - 1] + _GAIN[_NEXT])
        for taken in range(size + 1):
            states[0, taken] += _GAIN[_SKIP_MINOR if minor else _SKIP]
            states[1, taken] = max(states[1, taken], states[2, taken])
        _drop_letters(states[1], short, rightwards)
        out[number, 0], out[number, 1] = max(states[0, size], states[1, size]), states[1, size] >= states[0, size]
        best = max(best, out[number, 0])
        for taken in range(size + 1):
            states[0, taken] = max(states[0, taken], states[1, taken])
            states[1, taken] = states[2, taken] = _IMPOSSIBLE
    for number in range(len(words) if nearest else min(len(words), size + 4), len(words)):
        out[number, 0], out[number, 1] = _IMPOSSIBLE, 0
    return best


@kernel
def _drop_letters(states: Array, short: Array, rightwards: bool) -> None:
    for taken in range(1, len(states)):
        letter = short[taken - 1 if rightwards else len(short) - taken]
        states[taken] = max(states[taken], states[taken - 1] + _GAIN[_NULL_DIGIT if letter <= ord("9") else _NULL])


@kernel
def _alignment_features(row: Array, alignment: int, hit: int, best: int, shorter: int, size: int, near: int) -> None:
    for count in range(_COUNTS):
        value = alignment >> 5 * count & 31
        row[count] = value / size if count <= _NULL_DIGIT else min(value, 6) / 3 if count <= _SKIP_MINOR else value
    score = alignment >> _SCORE
    more = row[_COUNTS:]
    more[0], more[1], more[2] = (
        max(score / (10 * size + 5), -1),
        min((best >> _SCORE) - score, 30) / 10,
        score == best >> _SCORE,
    )
    more[3], more[4], more[5] = hit, score > shorter >> _SCORE, near
    more[6], more[7] = row[_NULL] == 0, max((best >> _SCORE) / (10 * size + 5), -1)


@kernel
def _span_features(
    row: Array, points: Array, letters: Array, short: Array, words: Array, near: int, far: int, rightwards: bool
) -> None:
    """The look of the span and its surroundings, and how its initials match in any order, as a translation's do."""
    capitalised = plain = pauses = shared = characters = 0
    for number in range(near, far + 1):
        shape, gap = words[number, SHAPE], words[number, GAP] if number > near else 0
        characters += words[number, END] - words[number, START]
        capitalised += words[number, HAS_CAPITAL] and shape <= ALL_CAPITALS
        plain += shape == SMALL
        pauses += gap == PAUSE
        row[0], row[1] = max(row[0], gap == SENTENCE), max(row[1], BRACKET - 1 <= gap <= BRACKET)
        row[2], row[3] = max(row[2], shape == CONJUNCTION), max(row[3], shape == HIRAGANA)
        row[4], row[5] = max(row[4], shape == ALL_CAPITALS), max(row[5], HAN <= shape <= KATAKANA)
        row[6] = max(row[6], shape == DIGIT)
        for place in range(len(short) if shape <= ALL_CAPITALS else 0):
            if short[place] == letters[points[words[number, START]]] and not shared >> place & 1:
                shared |= 1 << place
                row[7] += 1
                row[8] = number == far
                break
    content = max(capitalised + plain, 1)
    row[9], row[7] = min(row[7] / content, 1), row[7] / len(short)
    row[10], row[11], row[12] = capitalised / content, min(pauses, 3), (far - near + 1) / 6
    row[13], row[14] = min(content / len(short), 3), min(np.log(characters / len(short)), 3)
    row[15], row[16] = words[far, HAS_CAPITAL], far == near
    # Does a name go on beyond the span, past small words?
    for beyond in range(far + 1, len(words)):
        if words[beyond, GAP] >= BRACKET or words[beyond, SHAPE] == NO_WORD:
            break
        if words[beyond, SHAPE] <= ALL_CAPITALS and words[beyond, HAS_CAPITAL]:
            row[17] = max(row[17], 1 / (beyond - far))
            for place in range(len(short)):
                row[18] = max(
                    row[18], short[place] == letters[points[words[beyond, START]]] and not shared >> place & 1
                )
    row[19] = words[far + 1, GAP] == HYPHEN and words[far + 1, END] - words[far + 1, START] <= 2
    shapes, gaps = row[_WHOLE:], row[_WHOLE + 6 * SHAPES :]
    for slot, number in enumerate((far, far + 1, far + 2, far - 1 if far > near else -1, near, near - 1)):
        shapes[slot * SHAPES + (words[number, SHAPE] if number >= 0 else NO_WORD)] = 1
    gaps[words[far + 1, GAP]] = gaps[GAPS + words[near, GAP]] = gaps[2 * GAPS + words[far + 2, GAP]] = 1


@kernel
def _spells(points: Array, letters: Array, word: Array, short: Array) -> bool:
    if word[END] - word[START] != len(short):
        return False
    same = 0
    for place in range(len(short)):
        same += letters[points[word[START] + place]] == short[place]
    return same == len(short)
