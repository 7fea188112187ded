"""Training examples for `extended` that nobody labelled: real sites, matched against lists of abbreviations."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from abbrmine.extractors.neural.cues import cues_for
from abbrmine.extractors.neural.joints import BRACKETS, REACH, TRANSLATED
from abbrmine.extractors.neural.sites import find_sites
from abbrmine.readers.labelled import Labelled, Pair, pair_key
from abbrmine.text.scripts import is_unspaced
from abbrmine.text.spelling import in_order

MAX_PER_PAIR = 3  # famous pairs would otherwise be most of the data
MAX_UNRELATED = 5000


class Example(NamedTuple):
    """Only the sites of `short` are judged, or all of them if it is None."""

    document: Labelled
    short: str | None


class Context(NamedTuple):
    """The text around a real "long form (SF)"."""

    before: str
    after: str
    capitalised: bool


def example(language: str, text: str, short: str, long: str | None) -> Example:
    return Example(Labelled("", language, text, frozenset([pair_key(short, long)] if long else [])), short)


def shared_initials(short: str, text: str) -> float:
    """The share of a short form's letters that start words of `text`, in any order."""
    initials = list(text.lower()) if is_unspaced(short) else [word[0] for word in re.findall(r"\w{3,}", text.lower())]
    letters = [letter for letter in short.lower() if letter.isalnum()]
    return sum(min(letters.count(each), initials.count(each)) for each in set(letters)) / max(len(letters), 1)


def real_examples(
    texts: Iterable[str], pairs: Iterable[Pair], language: str, generator: random.Random
) -> tuple[list[Example], list[Context]]:
    """A site is right if a listed expansion touches its joint, and wrong if nothing near resembles its short form."""
    known = defaultdict(list)
    for short, long in pairs:
        if short.lower() not in long.lower().split() and len(long) > len(short):
            known[short].append(long.lower())
    right, unrelated, contexts, seen = [], [], [], defaultdict[Pair, int](int)
    for text in texts:
        for start, end, joint, reach, kind in find_sites(text, cues_for(language)):
            short, stretch = text[start:end], text[min(joint, reach) : max(joint, reach)]
            snippet = text[max(0, min(start, reach) - 30) : max(end, reach) + 30]
            near = stretch.lower().strip(" \"'»«“”「」『』")
            longs = [
                long
                for long in known.get(short, ())
                if (near.startswith(long) if reach > joint else near.endswith(long))
            ]
            if longs:
                long = max(longs, key=len)
                seen[short, long] += 1
                if seen[short, long] <= MAX_PER_PAIR and _is_whole(near, long, reach > joint):
                    right.append(example(language, snippet, short, long))
                    if kind == BRACKETS and reach < joint and text[:joint].rstrip().lower().endswith(long):
                        first = joint - len(stretch) + len(stretch.rstrip()) - len(long)
                        contexts.append(
                            Context(
                                text[max(0, first - REACH // 2) : first],
                                text[end + 1 : end + 60],
                                text[first].isupper(),
                            )
                        )
            elif generator.random() < 0.2 and _is_unrelated(
                short, stretch[:50] if reach > joint else stretch[-50:], kind
            ):
                unrelated.append(example(language, snippet, short, None))
    return right + generator.sample(unrelated, min(len(unrelated), MAX_UNRELATED)), contexts


def _is_whole(near: str, long: str, rightwards: bool) -> bool:
    neighbour = near[len(long) :][:1] if rightwards else near[: -len(long)][-1:]
    return not (neighbour.isalnum() or neighbour == "-") or "\u3040" <= neighbour <= "\u309f"


def _is_unrelated(short: str, stretch: str, kind: int) -> bool:
    if kind == TRANSLATED:
        return False
    if not short.isupper() and (short.islower() or short.istitle() or short >= "\u3040") and len(short) > 4:
        return True  # a word, not an abbreviation
    if kind == BRACKETS and short.isupper() and is_unspaced(stretch):
        return False  # may well be another language's initials
    return shared_initials(short, stretch) < 0.5 and not in_order(short, stretch)
