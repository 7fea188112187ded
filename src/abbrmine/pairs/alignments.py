"""Every alignment of a short form with a long form, reduced to its five features (section 4.2).

An alignment maps each letter or digit of the short form to an equal, unused character of the long form, or to none.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from abbrmine.compute.jit import Array, kernel
from abbrmine.text.characters import base_letter, code_points, map_characters
from abbrmine.text.scripts import is_unspaced
from abbrmine.text.words import tokenise

FEATURES = ("initials", "exp_initial_share", "exp_unmatched_token_share", "exp_null_share", "swaps")
MAX_LETTERS = 12  # a count must fit four bits
MAX_TOKENS = 31  # later words count as one
_SWAP, _NULL, _COVERED, _INITIAL = (1 << 4 * at for at in range(4))


class Alignments(NamedTuple):
    """The distinct feature vectors of the i-th pair's alignments are `features[offsets[i]:offsets[i + 1]]`."""

    features: Array
    offsets: Array


def enumerate_alignments(shorts: Sequence[str], longs: Sequence[str], *, language: str, budget: int) -> Alignments:
    """Exact for a pair with at most `budget` alignments; beyond that, each letter keeps its likeliest places."""
    spaced = [" ".join(tokenise(long, language)) if is_unspaced(long) else long for long in longs]
    short_points, short_offsets = code_points(shorts)
    long_points, long_offsets = code_points(spaced)
    letters = map_characters(short_points, base_letter), short_offsets
    rows, offsets = _enumerate(*letters, map_characters(long_points, _letter_or_accent), long_offsets, budget)
    swaps, nulls, covered, initials, size, tokens = (
        (rows >> 4 * at & (15 if at < 5 else 63)).astype(np.float32) for at in range(6)
    )
    shares = [np.exp(share) for share in (initials / size, 1 - covered / tokens, nulls / size)]
    return Alignments(np.column_stack([initials, *shares, swaps]), offsets)


def _letter_or_accent(character: str) -> int:
    """An accent matches nothing, but unlike punctuation it does not end a token."""
    return -1 if "\u0300" <= character <= "\u036f" else base_letter(character)


@kernel
def _enumerate(
    shorts: Array, short_offsets: Array, longs: Array, long_offsets: Array, budget: int
) -> tuple[Array, Array]:
    """Return each distinct alignment's counts, packed four bits apiece, and each pair's offsets among them."""
    rows = [0][:0]
    offsets = np.zeros(len(short_offsets), np.int64)
    seen_in = np.zeros(1 << 16, np.int64)  # the last pair, counted from 1, that had these counts
    for pair in range(1, len(offsets)):
        short = shorts[short_offsets[pair - 1] : short_offsets[pair]]
        long = longs[long_offsets[pair - 1] : long_offsets[pair]]
        initial, token = np.zeros(len(long), np.int64), np.zeros(len(long), np.int64)
        tokens = 0
        for at in range(len(long)):
            initial[at] = long[at] > 0 and (at == 0 or long[at - 1] == 0)
            tokens = min(tokens + initial[at], MAX_TOKENS)
            token[at] = max(tokens - 1, 0)
        places, sizes = _choices(short, long, initial, budget)
        for counts in _walk(places, sizes, initial, token, seen_in, pair):
            rows.append(counts | max(len(sizes), 1) << 16 | max(tokens, 1) << 20)
        offsets[pair] = len(rows)
    return np.array(rows, np.int64), offsets


@kernel
def _choices(short: Array, long: Array, initial: Array, budget: int) -> tuple[Array, Array]:
    """Each letter's places in the long form, likeliest first, and how many of them the budget allows."""
    places, sizes = np.zeros((MAX_LETTERS, len(long)), np.int64), np.zeros(MAX_LETTERS, np.int64)
    letters, reached, combinations = 0, -1, 1.0
    for letter in short:
        if letter == 0 or letters == MAX_LETTERS:
            continue
        for rank in range(4):  # those after the last letter's likeliest place come first, and initials before the rest
            for at in range(len(long)):
                if long[at] == letter and rank == 2 * (at <= reached) + 1 - initial[at]:
                    places[letters, sizes[letters]] = at
                    sizes[letters] += 1
        reached = places[letters, 0] if sizes[letters] else reached
        combinations *= sizes[letters] + 1  # one more for the null match
        letters += 1
    while combinations > budget + 0.5 and sizes.max() > 1:
        most = sizes.argmax()
        combinations *= sizes[most] / (sizes[most] + 1)
        sizes[most] -= 1
    return places, sizes[:letters]


@kernel
def _walk(places: Array, sizes: Array, initial: Array, token: Array, seen_in: Array, pair: int) -> list[int]:
    """Go through every combination of choices, depth first, and return the counts not seen before."""
    found = [0][:0]
    used = np.zeros(len(initial), np.int64)
    # For each depth: the choices tried, the place taken plus 1, and what the letters before it add up to.
    state = np.zeros((5, len(sizes) + 1), np.int64)
    tried, taken, counts, last, covered = state[0], state[1], state[2], state[3], state[4]
    depth = 0
    while depth >= 0:
        if depth == len(sizes):
            if seen_in[counts[depth]] != pair:
                seen_in[counts[depth]] = pair
                found.append(counts[depth])
            depth -= 1
            continue
        if taken[depth]:
            used[taken[depth] - 1] = 0
            taken[depth] = 0
        choice = tried[depth]
        tried[depth] += 1
        if choice > sizes[depth]:
            tried[depth] = 0
            depth -= 1
        elif choice == sizes[depth]:
            counts[depth + 1], last[depth + 1], covered[depth + 1] = counts[depth] + _NULL, last[depth], covered[depth]
            depth += 1
        elif not used[places[depth, choice]]:
            at = places[depth, choice]
            used[at], taken[depth], bit = 1, at + 1, 1 << token[at]
            gain = _INITIAL * initial[at] + _COVERED * (covered[depth] & bit == 0) + _SWAP * (at < last[depth])
            counts[depth + 1], last[depth + 1], covered[depth + 1] = counts[depth] + gain, at, covered[depth] | bit
            depth += 1
    return found


def best_scores(alignments: Alignments, weights: Array) -> Array:
    """The maximum over each pair's alignments of θ·γ(a), for one weight vector in each column of `weights`."""
    return np.maximum.reduceat(alignments.features @ weights, alignments.offsets[:-1])
