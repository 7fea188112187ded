"""The words of each site's stretch of text, from the joint outwards, with their shapes and the gaps between them."""

from functools import cache
from typing import NamedTuple
from unicodedata import category

import numpy as np

from abbrmine.compute.jit import Array, inlined, kernel
from abbrmine.languages.prose import prose_data
from abbrmine.text.characters import base_letter
from abbrmine.text.scripts import FIRST_CJK

MAX_WORDS = 20
_HASH = (1 << 50) - 1

# Classes of character. The first seven make words.
SMALL, CAPITAL, DIGIT, HAN, KATAKANA, HIRAGANA, ACCENT = range(7)
_BLANK, _NEWLINE, _DASH, _APOSTROPHE, _QUOTE, _COMMA, _DOT, _COLON, _OPEN, _CLOSE, _STOP, _SYMBOL = range(7, 19)
_MARKS = {
    _NEWLINE: "\n\f\u2029",
    _DASH: "-‐‑–\xad・",
    _APOSTROPHE: "'’′",
    _QUOTE: '"“”„‘«»‹›「」『』*_`<>',
    _COMMA: ",，、",
    _DOT: ".",
    _COLON: ":：—",
    _OPEN: "([{（［【",
    _CLOSE: ")]}）］】",
    _STOP: ";=!?。；＝！？|•\t",
}
# Shapes of word, after those that are classes of character.
ALL_CAPITALS, ARTICLE, PREPOSITION, CONJUNCTION, TINY, NO_WORD = range(6, 12)
SHAPES = 12
# Gaps, from the least to the most dividing.
NONE, SPACE, HYPHEN, ELISION, GLUED, LINE, SYMBOL, QUOTED, BRACKET, PAUSE, SENTENCE, EDGE = range(12)
GAPS = 12
# Columns of a word. Its gap is the one on the side of the joint; DEPTH counts the brackets that gap leaves open.
# STAND_IN is a character other than its initial that may stand for it, as 2 for "II" and k for "potassium".
START, END, SHAPE, GAP, DEPTH, STAND_IN, HAS_CAPITAL, ENDING = range(8)
_COLUMNS = 8


class Tables(NamedTuple):
    classes: Array  # by code point
    letters: Array
    hashes: Array  # an open-addressing table of small words
    meanings: Array  # a shape, or the code point of the word's stand-in
    sounds: Array  # by letter: a bit for each of a to z that may transcribe it


_SOUNDS = (
    "аa бb вvw гgh дd еe ёe жzjg зzs иie йij кkcq лl мm нn оo пp рr сsc тt уu фfp хhcxk цcz чc шs щs ыy эea юu яy "
    "αa βb γg δd εe κk λl μm σs τt ωo"
)


def _class(character: str) -> int:
    if "\u3040" <= character <= "\u30ff" and character != "・":
        return HIRAGANA if character < "\u30a0" else KATAKANA
    if character.isalpha():
        return HAN if "\u3005" <= character <= "\u9fff" else CAPITAL if character.isupper() else SMALL
    if character.isalnum():
        return DIGIT
    return _BLANK if character.isspace() else ACCENT if category(character)[0] == "M" else _SYMBOL


@cache
def _characters() -> tuple[Array, Array]:
    """The Basic Multilingual Plane. Its large blocks of ideographs and Hangul need no look-up."""
    classes, letters = np.full(0x10000, HAN, np.int8), np.arange(0x10000, dtype=np.int32)
    classes[0xA000:0xD800] = SMALL
    classes[0xD800:0xF900], letters[0xD800:0xF900] = _SYMBOL, 0
    for block in (range(0x3400), range(0xFB00, 0x10000)):
        characters = list(map(chr, block))
        classes[block], letters[block] = list(map(_class, characters)), list(map(base_letter.__wrapped__, characters))
    letters[0xFF01:0xFF5F] = letters[0x21:0x7F]  # full-width forms
    for kind, marks in _MARKS.items():
        classes[list(map(ord, marks))] = kind
    return classes, letters


@cache
def tables_for(code: str | None, *, small_words: bool = True) -> Tables:
    """Training leaves `small_words` out at times, so that the network also copes with a language that has no list."""
    tables = Tables(*_characters(), np.zeros(4096, np.int64), np.zeros(4096, np.int64), np.zeros(0x10000, np.int32))
    for entry in _SOUNDS.split():
        tables.sounds[ord(entry[0])] = sum(1 << ord(latin) - ord("a") for latin in entry[1:])
    data = prose_data(code)
    meanings = {word: ord("2") + place % 8 for place, word in enumerate(data["numbers"])}
    meanings |= {word: ord(character) for character, *words in map(str.split, data["stand_ins"]) for word in words}
    for shape, key in ((CONJUNCTION, "conjunctions"), (PREPOSITION, "prepositions"), (ARTICLE, "articles")):
        meanings |= dict.fromkeys(data[key], shape)
    for word, meaning in meanings.items() if small_words else ():
        value = 0
        for letter in word:
            value = value * 1009 + base_letter(letter) & _HASH
        slot = value % 4096
        while tables.hashes[slot] not in (0, value):
            slot = (slot + 1) % 4096
        tables.hashes[slot], tables.meanings[slot] = value, meaning
    return tables


def code_points(text: str) -> Array:
    """One value for each character, with those beyond the tables replaced by an ideograph or a symbol."""
    units = text.encode("utf-16-le", "surrogatepass")
    if len(units) == 2 * len(text):
        return np.frombuffer(bytearray(units), np.uint16)
    points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.int32)
    return np.where(points < 0x10000, points, np.where(points < 0x20000, 0xFFFD, 0x4E00 + points % 0x5000)).astype(
        np.uint16
    )


@kernel
def read_words(
    points: Array, sites: Array, classes: Array, letters: Array, hashes: Array, meanings: Array
) -> tuple[Array, Array]:
    """Return each site's words and their number. Two more rows stand for the edge beyond them."""
    words, counts = np.zeros((len(sites), MAX_WORDS + 2, _COLUMNS), np.int64), np.zeros(len(sites), np.int64)
    for site in range(len(sites)):
        step = 1 if sites[site, 3] > sites[site, 2] else -1
        at, stop = sites[site, 2] - (step < 0), sites[site, 3] - (step < 0)
        count = depth = 0
        while count < MAX_WORDS:
            gap, at, depth = _gap(points, classes, at, stop, step, depth)
            if gap == EDGE:
                break
            first = at
            kind = classes[points[at]]
            at += step
            while at != stop and kind != HAN and _continues(kind, classes[points[at]]):
                at += step
            word = words[site, count]
            word[START], word[END] = min(first, at - step), max(first, at - step) + 1
            word[GAP], word[DEPTH] = gap, depth
            _describe(word, points, classes, letters, hashes, meanings)
            count += 1
        counts[site] = count
        for edge in range(count, count + 2):
            words[site, edge, SHAPE], words[site, edge, GAP] = NO_WORD, EDGE
    return words, counts


@inlined
def _continues(kind: int, other: int) -> bool:
    if kind == KATAKANA or kind == HIRAGANA:  # noqa: SIM109
        return other == kind
    return other <= DIGIT or other == ACCENT


@inlined
def _gap(points: Array, classes: Array, at: int, stop: int, step: int, depth: int) -> tuple[int, int, int]:
    """Classify the marks up to the next word, and return where it starts and how deep in brackets it is."""
    seen, blanks, lines, origin = 0, 0, 0, at
    while at != stop and classes[points[at]] > ACCENT:
        kind = classes[points[at]]
        seen |= 1 << kind
        blanks += kind <= _NEWLINE and points[at] != ord("\r")
        lines += kind == _NEWLINE
        if _OPEN <= kind <= _CLOSE:
            depth += 1 if (kind == _OPEN) == (step > 0) else -1
            if depth < 0:
                return EDGE, at, depth
        at += step
    first, beyond = (origin, at) if step > 0 else (at + 1, origin + 1)
    if at == stop or lines > 1 or seen >> _STOP & 1:
        gap = EDGE
    elif seen >> _COLON & 1 or (seen >> _DOT & 1 and blanks):
        gap = SENTENCE
    elif seen >> _COMMA & 1 and (blanks or points[at] > FIRST_CJK):
        gap = PAUSE
    elif seen >> _OPEN & 3:
        gap = BRACKET if blanks else GLUED
    elif seen >> _QUOTE & 1 or (seen >> _APOSTROPHE & 1 and blanks):
        gap = QUOTED
    elif (
        beyond == first + 2
        and points[first] == ord("-")
        and blanks
        and beyond < len(points)
        and classes[points[beyond]] == SMALL
    ):
        gap = HYPHEN  # "com- mittee", from lines that were joined
    elif seen >> _SYMBOL & 1 or (seen >> _DASH & 1 and blanks > lines):
        gap = SYMBOL
    elif seen >> _DASH & 1:
        gap = HYPHEN
    elif seen >> _APOSTROPHE & 1:
        gap = ELISION
    else:
        gap = LINE if lines else SPACE if blanks else GLUED if seen else NONE
    return gap, at, depth


@inlined
def _describe(word: Array, points: Array, classes: Array, letters: Array, hashes: Array, meanings: Array) -> None:
    size, capitals, value = word[END] - word[START], 0, 0
    for at in range(word[START], word[END]):
        capitals += classes[points[at]] == CAPITAL
        value = value * 1009 + letters[points[at]] & _HASH
    shape = min(classes[points[word[START]]], HIRAGANA)
    slot = value % 4096
    while hashes[slot] != 0 and hashes[slot] != value:
        slot = (slot + 1) % 4096
    word[HAS_CAPITAL] = capitals > 0
    word[STAND_IN] = meanings[slot] if meanings[slot] >= SHAPES else 0
    word[ENDING] = 1009 * letters[points[word[END] - 2]] + letters[points[word[END] - 1]] if size > 3 else 0
    if capitals > 1 and 2 * capitals >= size:
        shape = ALL_CAPITALS
    elif word[STAND_IN]:
        pass
    elif meanings[slot] and (size > 1 or not capitals):
        shape = meanings[slot]
    elif shape == SMALL and size <= 3:
        shape = TINY
    word[SHAPE] = shape
