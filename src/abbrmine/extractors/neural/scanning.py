"""Finding cues in much text. A kernel walks a trie, so that the patterns are tried only where a cue may start."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from abbrmine.compute.jit import Array, kernel
from abbrmine.extractors.neural.cues import Cues, spellings
from abbrmine.extractors.neural.words import code_points
from abbrmine.text.scripts import starts_cjk

_PLANE = 0x10000  # the values that `code_points` gives
_OTHER, _SPACE = range(2)  # symbols, before those of the cues' own characters
_DEAD, _ROOT = range(2)  # states
_NO_CUE, _CUE, _CUE_IF_WORD_ENDS = range(3)


class Trie(NamedTuple):
    symbols: Array  # by code point
    steps: Array  # the next state, by state and symbol
    endings: Array  # by state


class ScanningCues(Cues):
    """Finds the same as `Cues`, faster, but takes longer to start."""

    def __init__(self, code: str | None) -> None:
        super().__init__(code)
        self._tries = {
            self.spaced: _build_trie([f" {cue}" for cue in spellings(self.every) if not starts_cjk(cue)]),
            self.unspaced: _build_trie([cue for cue in spellings(self.every) if starts_cjk(cue)]),
        }

    def search(self, pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
        places = _scan(code_points(text), *self._tries[pattern]).tolist()
        return filter(None, (pattern.match(text, place) for place in places))


scanning_cues_for = cache(ScanningCues)


def _build_trie(phrases: Sequence[str]) -> Trie:
    """It takes all that the phrases' pattern does: any white space for a space, and either apostrophe."""
    symbols = np.full(_PLANE, _OTHER, np.int32)
    own = np.unique(code_points("".join([*phrases, "'"])))
    symbols[own] = np.arange(len(own)) + _SPACE + 1
    symbols[[point for point in range(_PLANE) if chr(point).isspace()]] = _SPACE
    symbols[ord("’")] = symbols[ord("'")]
    children: dict[tuple[int, int], int] = {}
    ends = []
    for phrase in phrases:
        state = _ROOT
        for symbol in symbols[code_points(phrase)].tolist():
            state = children.setdefault((state, symbol), len(children) + _ROOT + 1)
        ends.append((state, _CUE_IF_WORD_ENDS if phrase[-1].isalpha() and not starts_cjk(phrase[-1]) else _CUE))
    endings = np.full(len(children) + _ROOT + 1, _NO_CUE, np.int8)
    steps = np.full((len(endings), len(own) + _SPACE + 1), _DEAD, np.min_scalar_type(len(endings)))
    for (state, symbol), child in children.items():
        steps[state, symbol] = child
        if symbol == _SPACE and state != _ROOT:
            steps[child, _SPACE] = child
    for state, ending in ends:
        endings[state] = ending
    return Trie(symbols, steps, endings)


@kernel
def _scan(points: Array, symbols: Array, steps: Array, endings: Array) -> Array:
    """Where a phrase of the trie starts. Of the letters that would continue its last word, only a to z are known."""
    found, count = np.empty(len(points) + 1, np.int32), 0
    for start in range(len(points)):  # without a branch, which would be mispredicted at every word
        found[count] = start
        count += int(steps[_ROOT, symbols[points[start]]] != _DEAD)
    kept = 0
    for start in found[:count]:
        state = _ROOT
        for at in range(start, len(points)):
            state = steps[state, symbols[points[at]]]
            if state == _DEAD:
                break
            if endings[state] == _NO_CUE:
                continue
            if endings[state] == _CUE or at + 1 == len(points) or not ord("a") <= points[at + 1] <= ord("z"):
                found[kept] = start
                kept += 1
                break
    return found[:kept]
