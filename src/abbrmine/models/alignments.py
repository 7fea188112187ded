"""Every alignment of a short form with a long form, reduced to its five features (section 4.2).

An alignment maps each letter or digit of the short form to an equal, unused character of the long form, or to none.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from abbrmine.jit import Array, kernel
from abbrmine.text.characters import base_letter, code_points, map_characters
from abbrmine.text.words import is_unspaced, tokenise

FEATURES = ("initials", "exp_initial_share", "exp_unmatched_token_share", "exp_null_share", "swaps")
MAX_LETTERS = 12
MAX_TOKENS = 31  # later words count as one
_COUNTS = MAX_LETTERS + 1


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
    counts, offsets = _enumerate(*letters, map_characters(long_points, _letter_or_accent), long_offsets, budget)
    initials, covered, nulls, swaps, size, tokens = counts.astype(np.float32).T
    shares = [np.exp(share) for share in (initials / size, 1 - covered / tokens, nulls / size)]
    return Alignments(np.column_stack([initials, *shares, swaps]), offsets)


def _letter_or_accent(character: str) -> int:
    """An accent matches nothing, but unlike punctuation it does not end a token."""
    return -1 if "\u0300" <= character <= "\u036f" else base_letter(character)


@kernel
def _enumerate(
    shorts: Array, short_offsets: Array, longs: Array, long_offsets: Array, budget: int
) -> tuple[Array, Array]:
    """Return the rows (initials, covered tokens, nulls, swaps, letters, tokens), and each pair's offsets."""
    rows = np.empty((1 << 16, 6), np.int8)
    offsets = np.zeros(len(short_offsets), np.int64)
    seen_in = np.full((_COUNTS, _COUNTS, _COUNTS, _COUNTS), -1, np.int32)
    size = 0
    for pair in range(len(offsets) - 1):
        short = shorts[short_offsets[pair] : short_offsets[pair + 1]]
        short = short[short > 0][:MAX_LETTERS]
        long = longs[long_offsets[pair] : long_offsets[pair + 1]]
        initial, token = np.zeros(len(long), np.int64), np.zeros(len(long), np.int64)
        tokens = 0
        for at in range(len(long)):
            initial[at] = long[at] > 0 and (at == 0 or long[at - 1] == 0)
            tokens = min(tokens + initial[at], MAX_TOKENS)
            token[at] = max(tokens - 1, 0)
        if len(rows) - size < seen_in.size:
            rows = np.concatenate((rows, rows))
        start = size
        size += _walk(_choices(short, long, initial, budget), initial, token, seen_in, pair, rows[size:])
        rows[start:size, 4], rows[start:size, 5] = max(len(short), 1), max(tokens, 1)
        offsets[pair + 1] = size
    return rows[:size], offsets


@kernel
def _choices(short: Array, long: Array, initial: Array, budget: int) -> list[Array]:
    """Each letter's places in the long form, likeliest first, cut until their combinations fit the budget."""
    choices = []
    reached = -1
    for letter in short:
        places = np.flatnonzero(long == letter)
        later = places[places > reached]
        # The place in a plain left-to-right match comes first, then initials, then the rest.
        reached = later[0] if len(later) else reached
        rank = np.where(places == reached, 0, 2 - initial[places])
        choices.append(places[np.argsort(rank, kind="mergesort")])
    sizes = np.array([len(places) + 1.0 for places in choices])  # one more for the null match
    while np.prod(sizes) > budget and sizes.max() > 2:
        sizes[np.argmax(sizes)] -= 1
    return [choices[at][: int(sizes[at]) - 1] for at in range(len(choices))]


@kernel
def _walk(choices: list[Array], initial: Array, token: Array, seen_in: Array, pair: int, rows: Array) -> int:
    """Go through every combination of choices, depth first, and write each new feature vector to `rows`."""
    size = len(choices)
    tried = np.zeros(size + 1, np.int64)
    place = np.full(size + 1, -1, np.int64)
    used = np.zeros(len(initial), np.bool_)
    state = np.zeros((size + 1, 6), np.int64)  # initials, covered, nulls, swaps, last place, bit set of tokens
    depth = found = 0
    while depth >= 0:
        initials, covered, nulls, swaps, last, bits = state[depth]
        if depth == size:
            if seen_in[initials, covered, nulls, swaps] != pair:
                seen_in[initials, covered, nulls, swaps] = pair
                rows[found, :4] = state[depth, :4]
                found += 1
            depth -= 1
            continue
        if place[depth] >= 0:
            used[place[depth]] = False
            place[depth] = -1
        choice, places = tried[depth], choices[depth]
        tried[depth] += 1
        if choice > len(places):
            tried[depth] = 0
            depth -= 1
        elif choice == len(places):
            depth += 1
            state[depth] = initials, covered, nulls + 1, swaps, last, bits
        elif not used[places[choice]]:
            at = place[depth] = places[choice]
            used[at] = True
            bit = 1 << token[at]
            depth += 1
            state[depth] = (
                initials + initial[at],
                covered + (bits & bit == 0),
                nulls,
                swaps + (at < last),
                at,
                bits | bit,
            )
    return found


def best_scores(alignments: Alignments, weights: Array) -> Array:
    """The maximum over each pair's alignments of θ·γ(a), for one weight vector in each column of `weights`."""
    return np.maximum.reduceat(alignments.features @ weights, alignments.offsets[:-1])
