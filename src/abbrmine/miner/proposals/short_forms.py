"""The likely short forms of each passage, of one word or several: UN, CD-ROM, МВД РФ, z. B., 海自."""

from typing import NamedTuple

import numpy as np

from abbrmine.compute.jit import Array, kernel
from abbrmine.pairs.words import (
    BREAK,
    COMPOUND,
    HYPHEN,
    INITIALS,
    LOWER,
    MAX_COMPOUND_LETTERS,
    MAX_LETTERS,
    SHORT_FORM,
    SPACE,
    Letters,
    Words,
)
from abbrmine.text.blocks import Block
from abbrmine.text.forms import spells_plural


class Occurrences(NamedTuple):
    firsts: Array  # an inclusive range of words
    lasts: Array
    stops: Array  # the token after it, which is past the full stop of a dotted form


class Forms(NamedTuple):
    """The i-th form of a passage has the occurrences `offsets[i]:offsets[i + 1]`, in order."""

    offsets: Array
    firsts: Array
    lasts: Array
    stops: Array
    spelling: Array  # a row of letters for each form, padded with zeros
    upper: Array
    keys: Array  # passage × INITIALS + letter for each letter of each form, rising
    owners: Array  # the form of each key


def find_forms(block: Block, words: Words, letters: Letters, passages: Array) -> Forms:
    found = [*_cased(block, words, letters), *_dotted(block, words, letters), *_compounds(words, letters)]
    firsts, lasts, stops = (np.concatenate(column).astype(np.int64) for column in zip(*found, strict=True))
    passage = np.searchsorted(passages, firsts, "right") - 1
    hashes = hash_ranges(block.token_words, words.tokens[firsts], stops)
    order = np.lexsort([firsts, hashes, passage])
    order = order[lasts[order] < passages[passage[order] + 1]]
    firsts, lasts, stops, passage, hashes = (each[order] for each in (firsts, lasts, stops, passage, hashes))
    starts = np.flatnonzero(np.diff(hashes, prepend=0) | np.diff(passage, prepend=-1))
    spelling, upper = _spell(firsts[starts], lasts[starts], words.ids, letters)
    owners, places = np.nonzero(spelling)
    keys = passage[starts][owners] * INITIALS + spelling[owners, places]
    order = np.lexsort([owners, keys])
    order = order[(np.diff(keys[order], prepend=-1) | np.diff(owners[order], prepend=-1)) != 0]
    return Forms(np.append(starts, len(firsts)), firsts, lasts, stops, spelling, upper, keys[order], owners[order])


@kernel
def hash_ranges(values: Array, starts: Array, stops: Array) -> Array:
    hashes = np.empty(len(starts), np.int64)
    for row in range(len(starts)):
        value = 0
        for at in range(starts[row], stops[row]):
            value = (value + values[at] + 1) * 0x5851F42D4C957F2D
            value ^= value >> 29
        hashes[row] = value
    return hashes


def _runs(words: Words, firsts: Array, size: int) -> Occurrences:
    return Occurrences(firsts, firsts + size - 1, words.tokens[firsts + size - 1] + 1)


def _cased(block: Block, words: Words, letters: Letters) -> list[Occurrences]:
    """Words that are mostly capitals; two of them together; and one with a number, such as DC-3."""
    sizes = np.diff(letters.offsets)
    singles = np.flatnonzero(words.kinds == SHORT_FORM)
    first = singles[singles + 1 < len(words.ids)]
    second, join = first + 1, words.joins[first + 1]
    digits = np.fromiter(map(str.isdigit, block.words), np.bool_, len(block.words))
    slash = np.fromiter((word == "/" for word in block.words), np.bool_, len(block.words))
    tight = (join <= HYPHEN) | slash[block.token_words[words.tokens[second] - 1]]
    joined = (tight & (words.kinds[second] == SHORT_FORM)) | ((join == HYPHEN) & digits[words.ids[second]])
    joined &= (sizes[words.ids[first]] + sizes[words.ids[second]] < MAX_LETTERS) & (join != BREAK)
    return [_runs(words, singles, 1), _runs(words, first[joined], 2)]


def _dotted(block: Block, words: Words, letters: Letters) -> list[Occurrences]:
    """Two pieces with a full stop each: z. B., D.Lgs., EE. UU. Two single capitals are a person's initials."""
    stop = np.append(np.fromiter((token == "." for token in block.types), np.bool_)[block.tokens], False)
    stop[block.ends] = False  # one that opens the next document
    sizes = np.diff(letters.offsets)[words.ids]
    alphabetic = np.fromiter(map(str.isalpha, block.words), np.bool_, len(block.words))[words.ids]
    piece = stop[words.tokens + 1] & (sizes <= 3) & alphabetic & (words.kinds != COMPOUND)
    first = np.flatnonzero(
        piece[:-1] & piece[1:] & (np.diff(words.tokens) == 2) & ~np.isin(words.tokens[1:], block.ends)
    )
    single, lower = sizes[first] == 1, words.kinds[first] == LOWER
    doubled = (words.kinds[first] == SHORT_FORM) & (words.kinds[first + 1] == SHORT_FORM)
    first = first[doubled | (single & (lower | (sizes[first + 1] > 1)))]
    return [Occurrences(first, first + 1, words.tokens[first + 1] + 2)]


def _compounds(words: Words, letters: Letters) -> list[Occurrences]:
    """Han or katakana words. The segmenter cuts up a contraction that it does not know, so runs of pieces count too."""
    sizes = np.diff(letters.offsets)[words.ids]
    compound = words.kinds == COMPOUND
    continues = np.append(compound & (words.joins == SPACE), [False] * 3)
    totals = np.concatenate([[0], np.cumsum(sizes)])
    firsts = np.flatnonzero(compound)
    found = [_runs(words, firsts[(sizes[firsts] >= 2) & (sizes[firsts] <= MAX_COMPOUND_LETTERS)], 1)]
    for size in (2, 3):
        firsts = firsts[continues[firsts + size - 1]]
        total = totals[firsts + size] - totals[firsts]
        whole = ~continues[firsts] & ~continues[firsts + size]
        found.append(_runs(words, firsts[(total <= MAX_COMPOUND_LETTERS) & (whole | (total <= size + 1))], size))
    return found


@kernel
def _spell(firsts: Array, lasts: Array, ids: Array, letters: Letters) -> tuple[Array, Array]:
    spelling, upper = np.zeros((len(firsts), MAX_LETTERS + 1), np.int64), np.zeros((len(firsts), MAX_LETTERS), np.bool_)
    for form in range(len(firsts)):
        size = 0
        for at in range(firsts[form], lasts[form] + 1):
            for letter in range(letters.offsets[ids[at]], letters.offsets[ids[at] + 1]):
                if size < MAX_LETTERS:
                    spelling[form, size], upper[form, size] = letters.base[letter], letters.upper[letter]
                    size += 1
        if spells_plural(spelling[form], upper[form], size):
            spelling[form, size - 1] = 0
    return spelling, upper
