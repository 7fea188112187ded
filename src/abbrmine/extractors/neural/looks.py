"""Features of how a short form, a span and the words around it look."""

import math

import numpy as np

from abbrmine.compute.jit import Array, inlined, kernel
from abbrmine.extractors.neural.joints import EQUALS, JOINTS
from abbrmine.extractors.neural.spans import ALIGNED, FAR, LAST, NEAR, SITE
from abbrmine.extractors.neural.words import (
    ACCENT,
    ALL_CAPITALS,
    BRACKET,
    CAPITAL,
    CONJUNCTION,
    DIGIT,
    END,
    ENDING,
    GAP,
    GAPS,
    HAN,
    HAS_CAPITAL,
    HIRAGANA,
    HYPHEN,
    KATAKANA,
    MAX_WORDS,
    NO_WORD,
    PAUSE,
    SENTENCE,
    SHAPE,
    SHAPES,
    SMALL,
    STAND_IN,
    START,
)

_SITE, _WHOLE, _UNORDERED, _EDGES = JOINTS + 26, 22, 14, 6 * SHAPES + 3 * GAPS
LOOKS = _SITE + _WHOLE + _UNORDERED + _EDGES  # features
_AROUND = 50  # characters


@kernel
def describe_looks(
    points: Array,
    sites: Array,
    shorts: Array,
    sizes: Array,
    words: Array,
    spans: Array,
    classes: Array,
    letters: Array,
    sounds: Array,
    features: Array,
) -> None:
    """Fill in the `LOOKS` features that follow the alignment's."""
    about, masks, site = np.zeros(_SITE, np.float32), np.zeros((MAX_WORDS + 2, 2), np.int64), -1
    for number in range(len(spans)):
        if spans[number, SITE] != site:
            site = spans[number, SITE]
            _site(about, points, sites[site], sizes[site], classes)
            _beyond(about[_SITE - 3 :], points, sites[site], shorts[site, 0, sizes[site] - 1], classes, letters)
            _letters_in_words(masks, points, letters, sounds, shorts[site, 0, : sizes[site]], words[site])
        row, near, far = features[number, ALIGNED:], spans[number, NEAR], spans[number, FAR]
        for at in range(_SITE):
            row[at] = about[at]
        _whole(row[_SITE:], words[site], near, far, sizes[site])
        row[_SITE + _WHOLE - 1] = points[spans[number, LAST] - 1] == ord("s")
        _unordered(row[_SITE + _WHOLE :], masks, words[site], near, far, sizes[site])
        _edges(row[_SITE + _WHOLE + _UNORDERED :], words[site], near, far)


@inlined
def _site(row: Array, points: Array, site: Array, size: int, classes: Array) -> None:
    """The joint and the short form."""
    row.fill(0)
    row[site[4]], about = 1, row[JOINTS:]
    start, end = site[0], site[1]
    capitals = 0
    for at in range(start, end):
        kind = classes[points[at]]
        capitals += kind == CAPITAL
        about[min(kind, 3) if kind <= HIRAGANA else 4] += 1 / (end - start)
        about[5], about[6] = max(about[5], points[at] <= 32), max(about[6], points[at] == ord("-"))
        about[7] = max(about[7], points[at] == ord("/") or points[at] == ord("+"))
    first, last = classes[points[start]], classes[points[end - 1]]
    about[8], about[9], about[10], about[11] = size / 5, size == 1, size == 2, min(capitals, 6) / 3
    about[12], about[13] = capitals == 1 and first == CAPITAL and size > 1, capitals == 0
    about[14], about[15], about[16] = first == SMALL, first == DIGIT, last == DIGIT
    about[17], about[18] = points[end - 1] == ord("s"), site[3] > site[2]
    # Is it written in another alphabet than the text beside the joint, or glued to that text, as in "f(x)"?
    beside = points[min(max(site[2] + (2 if site[3] > site[2] else -3), 0), len(points) - 1)]
    about[19] = (beside < 0x370) != (points[start] < 0x370) and classes[beside] <= HIRAGANA and first != DIGIT
    about[20] = site[2] == start - 1 and start > 1 and classes[points[start - 2]] <= DIGIT
    about[21] = end + 1 < len(points) and classes[points[end + 1]] <= DIGIT and points[end] > 32
    about[22] = size == 3


@inlined
def _beyond(row: Array, points: Array, site: Array, last_letter: int, classes: Array, letters: Array) -> None:
    """Is the site one entry of a legend? Does its last word follow, as in "overall (OS) and free (FS) survival"?"""
    if site[4] == EQUALS:
        for at in range(max(site[2] - _AROUND, 0), min(site[2] + _AROUND, len(points) - 4)):
            if points[at] == ord("=") and abs(at - site[2]) > 2:
                word = at + 1 + (points[at + 1] <= 32)
                row[0] += 0.5 * (
                    classes[points[word]] <= CAPITAL and classes[points[word + 1]] <= CAPITAL and row[0] < 1
                )
    elif site[3] < site[2]:
        for at in range(site[1] + 2, min(site[1] + _AROUND, len(points))):
            if points[at] == ord(".") or points[at] == ord(";"):
                break
            if letters[points[at]] == last_letter and classes[points[at - 1]] > ACCENT:
                row[1 if at == site[1] + 2 else 2] = 1


@inlined
def _letters_in_words(masks: Array, points: Array, letters: Array, sounds: Array, short: Array, words: Array) -> None:
    """For each word, a bit for each of the short form's letters that is its initial, and for each that it has."""
    masks.fill(0)
    for number in range(len(words)):
        for at in range(words[number, START], words[number, END]):
            letter, found = letters[points[at]], 0
            sound, stand_in = sounds[letter], words[number, STAND_IN]
            for place in range(len(short)):
                wanted = short[place]
                transcribes = sound and 0 <= wanted - 97 < 26 and sound >> wanted - 97 & 1
                found |= ((wanted == letter) | (wanted == stand_in) | bool(transcribes)) << place
            if at == words[number, START]:
                masks[number, 0] = found if words[number, SHAPE] <= ALL_CAPITALS or stand_in else 0
                if not masks[number, 0] and words[number, SHAPE] != ALL_CAPITALS:
                    break
            masks[number, 1] |= found


@inlined
def _ones(bits: int) -> int:
    count = 0
    while bits:
        bits, count = bits & bits - 1, count + 1
    return count


@inlined
def _unordered(row: Array, masks: Array, words: Array, near: int, far: int, size: int) -> None:
    """How the letters match in any order, as those of a translation or a gene's symbol do."""
    shared = covered = before = content = 0
    for number in range(near, far + 1):
        free, before = masks[number, 0] & ~shared, covered
        shared, covered = shared | free & -free, covered | masks[number, 1]
        content += words[number, SHAPE] <= ALL_CAPITALS
        row[0] = free != 0
    row[1], row[2] = _ones(shared) / size, _ones(shared) / max(content, _ones(shared), 1)
    row[3], row[4], row[5] = _ones(covered) / size, _ones(covered) == size, covered != before
    row[6], row[7], row[8] = shared & 1, _ones(shared) == size, masks[near, 0] != 0
    row[9] = min(content - _ones(shared), 4) / 2
    # Would the words beyond add anything? Does a name go on there, past small words?
    for beyond in range(far + 1, len(words)):
        if words[beyond, GAP] >= BRACKET or words[beyond, SHAPE] == NO_WORD:
            break
        closeness, adds = 1 / (beyond - far), masks[beyond, 0] & ~shared != 0
        row[10] = max(row[10], closeness * adds)
        row[11] = max(row[11], closeness * (masks[beyond, 1] & ~covered != 0))
        if words[beyond, SHAPE] <= ALL_CAPITALS and words[beyond, HAS_CAPITAL]:
            row[12], row[13] = max(row[12], closeness), max(row[13], adds)


@inlined
def _whole(row: Array, words: Array, near: int, far: int, size: int) -> None:
    capitalised = plain = pauses = characters = 0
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
        row[7] += (gap == HYPHEN) / 3
        row[8] += (ALL_CAPITALS < shape <= CONJUNCTION) / 2
    content = max(capitalised + plain, 1)
    row[9], row[10], row[11] = capitalised / content, min(pauses, 3), (far - near + 1) / 6
    row[12], row[13] = min(content / size, 3), min(math.log(characters / size), 3)
    row[14], row[15] = words[far, HAS_CAPITAL], far == near
    row[16] = words[far + 1, GAP] == HYPHEN and words[far + 1, END] - words[far + 1, START] <= 2
    for slot, number in enumerate((far, far + 1, near)):
        row[17 + slot] = min(words[number, END] - words[number, START], 16) / 8
    row[20] = words[far, ENDING] != 0 and words[far, ENDING] == words[far + 1, ENDING]  # they agree


@inlined
def _edges(row: Array, words: Array, near: int, far: int) -> None:
    for slot, number in enumerate((far, far + 1, far + 2, far - 1 if far > near else -1, near, near - 1)):
        row[slot * SHAPES + (words[number, SHAPE] if number >= 0 else NO_WORD)] = 1
    gaps = row[6 * SHAPES :]
    gaps[words[far + 1, GAP]] = gaps[GAPS + words[near, GAP]] = gaps[2 * GAPS + words[far + 2, GAP]] = 1
