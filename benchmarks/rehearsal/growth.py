"""How distinct words, short forms and defined pairs grow with text (Heaps' law)."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from abbrmine.extractors.schwartz_hearst import schwartz_hearst
from abbrmine.gold.filters import MAX_SHORT

WORDS, SHORT_FORMS, PAIRS = KINDS = "words", "short forms", "defined pairs"
WORD = re.compile(r"(\w+)")
FRACTIONS = (1 / 8, 1 / 4, 1 / 2, 1)  # of a text, at which its curve is read
MIN_CAPITALS = 2


class Curve(NamedTuple):
    """`distinct` were found in `characters` of text, and their number grows as this power of the text."""

    characters: int
    distinct: int
    exponent: float

    def at(self, characters: float) -> int:
        return round(self.distinct * float((characters / self.characters) ** self.exponent))


def is_short_form(word: str) -> bool:
    capitals = 0 if word.islower() else sum(map(str.isupper, word))
    return capitals >= MIN_CAPITALS and len(word) <= min(2 * capitals, MAX_SHORT)


def pair_key(short: str, long: str) -> str:
    return f"{short}\t{long.lower()}"


def measure_growth(texts: Iterable[str], characters: int) -> dict[str, Curve]:
    """Fit a curve of each kind to the first eighth, quarter and half of `texts`, and to all `characters` of them."""
    words: set[str] = set()
    pairs: set[str] = set()
    points: list[tuple[int, int, int, int]] = []
    read = 0
    for text in texts:
        words.update(WORD.findall(text))
        pairs.update(pair_key(each.short, each.long) for each in schwartz_hearst(text))
        read += len(text)
        if read >= characters * FRACTIONS[len(points)]:
            points.append((read, len(words), sum(map(is_short_form, words)), len(pairs)))
            if len(points) == len(FRACTIONS):
                break
    sizes, *counts = np.array(points).T
    return {
        kind: Curve(read, int(found[-1]), float(np.polyfit(np.log(sizes), np.log(found), 1)[0]))
        for kind, found in zip(KINDS, counts, strict=True)
    }
