"""Phrases anywhere in a passage that could give a short form its letters, in any order.

The search is generous, and a trained scorer sorts out what it finds. The further a phrase is from the short form, and
the less it looks like a name or a set phrase, the closer its letters must match.
"""

from typing import NamedTuple

import numpy as np

from abbrmine.compute.jit import Array, inlined, kernel
from abbrmine.miner.proposals.short_forms import Forms
from abbrmine.miner.proposals.text import Text
from abbrmine.pairs.words import BREAK, COMPOUND, INITIALS, PAUSE, SHORT_FORM, Letters

_MAX_WORDS = 16
_NOWHERE = 1 << 30

# Similarity is the credit earned, divided by one more than the number of letters.
_INITIAL = 1.0
_INITIAL_OTHER_CASE = 0.8
_INSIDE = 0.4  # a letter from inside a word, or the initial of a small one
_INSIDE_COMPOUND = 0.7
_MISSING = -0.3
_UNUSED_WORD = -0.6
_REORDERED = -0.3  # once, however many letters are out of order
_PAUSE = -0.3

# The least similarity of a phrase...
_BESIDE, _BESIDE_WORDS = 0.2, 2
_NEARBY, _NEARBY_WORDS = 0.42, 25
_NAME = 0.33  # ...that is a whole name
_REPEATED = 0.42
_ANY = 0.57
_EXTENDED = 0.45  # ...for the whole name around it to be proposed too

# A table of codes has so many short forms that everything matches one. A passage may make this many comparisons for
# each word, and some more; after that only phrases close to a short form are compared with it.
_BUDGET, _BUDGET_WORDS, _MATCH_COST = 100, 2000, 150
_CROWDED_WORDS = 8

# Most comparisons are spared by a bound on their credit. It holds sets of letters as bits, which letters may share.
_BITS = 63
_ALL_LETTERS = -1
_FATAL_MISSES = 3  # unused words, which end a phrase
_ROUNDING = 1e-6


class Found(NamedTuple):
    form: Array
    occurrence: Array  # the nearest one of the short form
    first: Array  # an inclusive range of words
    last: Array
    distance: Array  # words between the two
    similarity: Array  # in thousandths


def search(text: Text, letters: Letters, forms: Forms, passages: Array) -> Found:
    found = Found(*_search(text, letters, forms, passages).reshape(-1, 6).T)
    order = np.lexsort([-found.similarity, found.last, found.first, found.form])
    distinct = np.diff(np.column_stack(found[:4])[order], axis=0, prepend=-1)[:, [0, 2, 3]].any(axis=1)
    return Found(*(column[order[distinct]] for column in found))


@kernel
def _search(text: Text, letters: Letters, forms: Forms, passages: Array) -> Array:
    found = [0][:0]
    upcoming = np.copy(forms.offsets)  # each form's first occurrence that is not behind us
    credits = np.empty(_MAX_WORDS)
    sizes, held, ceilings = _measure_forms(forms)
    ahead = np.empty(_FATAL_MISSES, np.int64)
    entries = np.zeros(INITIALS, np.int32)  # by letter, its first among the passage's keys, if it has any
    high = 0
    for passage in range(len(passages) - 1):
        low, stop = high, passages[passage + 1]
        while high < len(forms.keys) and forms.keys[high] < (passage + 1) * INITIALS:
            if high == low or forms.keys[high] != forms.keys[high - 1]:
                entries[forms.keys[high] - passage * INITIALS] = high
            high += 1
        budget = _BUDGET * (stop - passages[passage] + _BUDGET_WORDS)
        for first in range(passages[passage], stop if high > low else 0):
            if text.small[first]:
                continue
            begin = letters.offsets[text.ids[first]]
            key = passage * INITIALS + letters.base[begin]
            if forms.keys[entries[letters.base[begin]]] != key:
                continue
            plain, capital = _is_plain(text, letters, first), int(letters.upper[begin])
            _look_ahead(text, letters, first, min(first + _MAX_WORDS, stop), ahead)
            opens_name = text.named[first] and text.name_start[first] == first
            far_least = _NAME if opens_name else _REPEATED if text.repeats[first] else _ANY
            for entry in range(entries[letters.base[begin]], high):
                if forms.keys[entry] != key:
                    break
                form = forms.owners[entry]
                while upcoming[form] < forms.offsets[form + 1] and forms.lasts[upcoming[form]] < first:
                    upcoming[form] += 1
                after = upcoming[form]
                following = forms.firsts[after] if after < forms.offsets[form + 1] else _NOWHERE
                behind = forms.lasts[after - 1] if after > forms.offsets[form] else -_NOWHERE
                limit = min(first + _MAX_WORDS, following, stop)  # a phrase may not run into the short form
                if limit <= first or (limit > first + 1 and text.joins[first + 1] == BREAK and not text.named[first]):
                    continue
                if budget < 0 and min(first - behind, following - first) > _CROWDED_WORDS:
                    continue
                budget -= 1
                size = sizes[form]
                if plain and min(first - behind - 1, following - limit) > _NEARBY_WORDS:
                    # One plain word is then too little, and the next that gives a letter comes after the misses.
                    misses = 0
                    for miss in range(_FATAL_MISSES):
                        misses += int(ahead[miss] & held[form] == 0)
                    ceiling = ceilings[entry, capital] + misses * _UNUSED_WORD
                    if misses == _FATAL_MISSES or ceiling < far_least * (size + 1):
                        continue
                for last in range(first, _credit(text, letters, forms, form, size, first, limit, credits)):
                    similarity = credits[last - first] / (size + 1)
                    if similarity < _BESIDE:
                        continue
                    distance = min(first - behind, following - last) - 1
                    if similarity < _least(text, first, last, distance):
                        continue
                    extends = similarity >= _EXTENDED or distance <= _BESIDE_WORDS
                    for choice in range(5 if extends else 1):
                        start = text.name_start[first] if choice in (1, 2) else first
                        end = text.wide_end[last] if choice == 4 else text.name_end[last] if choice > 1 else last
                        added = first - start + end - last
                        if (choice and not 0 < added <= 4) or start <= behind or end >= min(following, stop):
                            continue
                        nearest = after if following - end <= start - behind else after - 1
                        distance = min(start - behind, following - end) - 1
                        budget -= _MATCH_COST
                        thousandths = int(1000 * (similarity + added * _UNUSED_WORD / (size + 1)))
                        for value in (form, nearest, np.int64(start), np.int64(end), distance, thousandths):
                            found.append(int(value))
        low = high
    return np.array(found, np.int64)


@inlined
def _measure_forms(forms: Forms) -> tuple[Array, Array, Array]:
    """Each form's size and set of letters; and for each key, the most credit of a phrase that starts with its letter,
    as a small one and as a capital.
    """
    sizes, held = np.zeros(len(forms.spelling), np.int64), np.zeros(len(forms.spelling), np.int64)
    for form in range(len(sizes)):
        while forms.spelling[form, sizes[form]]:
            held[form] |= 1 << forms.spelling[form, sizes[form]] % _BITS
            sizes[form] += 1
    ceilings = np.empty((len(forms.keys), 2))
    for entry in range(len(forms.keys)):
        form, slot = forms.owners[entry], 0
        while forms.spelling[form, slot] != forms.keys[entry] % INITIALS:
            slot += 1
        # The form's first letter can then only come out of order, or from inside a word.
        late = max(_REORDERED, _INSIDE_COMPOUND - _INITIAL) if slot else 0.0
        rest = (sizes[form] - 1) * _INITIAL + late + _ROUNDING
        ceilings[entry, 0] = rest + (_INITIAL_OTHER_CASE if forms.upper[form, slot] else _INITIAL)
        ceilings[entry, 1] = rest + _INITIAL
    return sizes, held, ceilings


@inlined
def _is_plain(text: Text, letters: Letters, at: int) -> bool:
    """Whether a word's later letters earn `_INSIDE` at most, so that the word alone stays below `_ANY`."""
    capitals = 0
    for letter in range(letters.offsets[text.ids[at]] + 1, letters.offsets[text.ids[at] + 1]):
        capitals += int(letters.upper[letter])
    return bool(capitals == 0 and text.kinds[at] != COMPOUND and text.kinds[at] != SHORT_FORM)


@inlined
def _look_ahead(text: Text, letters: Letters, first: int, limit: int, ahead: Array) -> None:
    """Fill `ahead[n]` with the letters that a phrase could next take after `first`, with at most n unused words."""
    offered = misses = 0
    for at in range(first + 1, limit):
        if misses == _FATAL_MISSES or text.joins[at] == BREAK:
            break
        if not text.small[at]:
            initial = letters.base[letters.offsets[text.ids[at]]]
            offered |= _ALL_LETTERS if text.kinds[at] == COMPOUND else 1 << initial % _BITS
            ahead[misses] = offered
            misses += int(not text.skippable[at])
    for miss in range(misses, _FATAL_MISSES):
        ahead[miss] = offered


@inlined
def _least(text: Text, first: int, last: int, distance: int) -> float:
    if distance <= _BESIDE_WORDS:
        return _BESIDE
    whole = text.name_start[first] == first and text.name_end[last] == last
    if whole and text.named[first] and text.named[last] and last > first:
        return _NAME
    if distance <= _NEARBY_WORDS:
        return _NEARBY
    return _REPEATED if last > first and text.repeats[first] and text.repeats[last - 1] else _ANY


@inlined
def _credit(
    text: Text, letters: Letters, forms: Forms, form: int, size: int, first: int, limit: int, credits: Array
) -> int:
    """Fill `credits` for each phrase that starts at `first`, and return where the hopeful ones stop."""
    spelling = forms.spelling[form]
    initials = inside = 0  # a bit for each letter of the short form
    credit, penalty, place, characters, reordered = 0.0, 0.0, -1, 0, False
    for at in range(first, limit):
        if at > first and text.joins[at] == BREAK:
            return at
        begin, end = letters.offsets[text.ids[at]], letters.offsets[text.ids[at] + 1]
        compound = text.kinds[at] == COMPOUND
        characters += end - begin
        penalty += _PAUSE if at > first and text.joins[at] == PAUSE else 0.0
        credits[at - first] = -1.0
        slot = -1
        while slot < 0 and begin < end:
            for step in range(1, size + 1):  # the next letter first, and earlier ones last
                each = place + step - (size if place + step >= size else 0)
                if spelling[each] == letters.base[begin] and not initials >> each & 1:
                    slot = each
                    break
            if not compound:
                break
            begin += slot < 0
        if text.small[at] or (text.skippable[at] and at > first and slot != place + 1):
            inside |= 1 << slot if slot == place + 1 else 0
            continue
        if slot < 0:
            penalty += _UNUSED_WORD / 2 if compound else _UNUSED_WORD
            if penalty < 2 * _UNUSED_WORD or initials == (1 << size) - 1 or (size < 3 and not text.named[at]):
                return at
            continue
        reordered |= slot < place
        initials |= 1 << slot
        place = slot
        if begin > letters.offsets[text.ids[at]]:
            credit += _INSIDE_COMPOUND
        else:
            credit += _INITIAL if letters.upper[begin] >= forms.upper[form, slot] else _INITIAL_OTHER_CASE
        slot += 1
        if slot < size and spelling[slot] == spelling[place]:  # doubled for a plural, as in EE. UU.
            inside |= 1 << slot
        for letter in range(begin + 1, end):
            if slot < size and spelling[slot] == letters.base[letter]:
                stands_out = text.kinds[at] == SHORT_FORM or (letters.upper[letter] and not text.shouted[at])
                if stands_out and not initials >> slot & 1:
                    initials, place, credit = initials | 1 << slot, slot, credit + _INITIAL_OTHER_CASE
                inside |= 1 << slot
                slot += 1
        total, missing = credit + penalty + (_REORDERED if reordered else 0.0), 0
        for each in range(size):
            if not initials >> each & 1:
                missing += not inside >> each & 1
                total += _MISSING if not inside >> each & 1 else _INSIDE_COMPOUND if compound else _INSIDE
        if characters > size + 1 and (not missing or not (compound or size < 3)):
            credits[at - first] = total
    return limit
