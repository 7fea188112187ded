"""The gold, the decoys, and what the text says about each pair. All is known by construction."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeVar

from abbrmine.storage.spreadsheets import read_sheet, write_sheet

Choice = TypeVar("Choice")

DEFINED, COOCCURRING, ABSENT, REAL = "defined", "co-occurring", "absent", "real"
ROLES = {DEFINED: 0.7, COOCCURRING: 0.15, ABSENT: 0.15}
INVENTED_PER_BATCH = 40
DECOYS_PER_BATCH = 10
MEANINGS = {1: 0.7, 2: 0.15, 3: 0.08, 4: 0.04, 8: 0.03}  # how many a short form has
LETTERS = {3: 0.35, 4: 0.45, 5: 0.2}
JOINED = 0.25  # of the long forms, those with "of" before the last word
REDEFINED = 0.4  # of the later articles that use a pair, those that define it again
USES_EXPONENT = 1.5  # of the Pareto distribution of those articles
MAX_USES = 50

DEFINITIONS = (
    "The {long} ({short}) was set up in the same year.",
    "It later became part of the {long} ({short}).",
    "A report by the {long} ({short}) came to the same view.",
    "The work was led by the {short} ({long}).",
    "The {long}, or {short} for short, took over the task.",
    "The name {short} stands for {long}.",
)
USES = (
    "The {short} was also involved.",
    "Since then, the {short} has grown.",
    "This was later confirmed by the {short}.",
    "Critics of the {short} disagreed.",
)
MENTION = "Much of this is owed to the {long}."

_PLAIN_SHORT = re.compile(r"[A-Z]{2,10}")
_PLAIN_LONG = re.compile(r"[A-Z][A-Za-z]*(?: [A-Za-z]+)+")


class Pair(NamedTuple):
    short: str
    long: str
    source: str
    role: str


class Insert(NamedTuple):
    """Wikitext for the start and the end of one article. With a title, the article is about the pair."""

    opening: str
    closing: str
    title: str | None = None


@dataclass
class Plan:
    """What one batch of pages holds beside its text."""

    gold: list[list[Pair]] = field(default_factory=list)  # the meanings of each short form
    decoys: list[tuple[str, str]] = field(default_factory=list)
    inserts: list[Insert] = field(default_factory=list)


def plain_pairs(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """The meanings of each short form, of those so plain that they are sure to pass the paper's five filters."""
    meanings: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for short, long in pairs:
        long = long[:1].upper() + long[1:]
        if _PLAIN_SHORT.fullmatch(short) and _PLAIN_LONG.fullmatch(long) and _is_spelt_out(short, long):
            meanings[short].setdefault(long.lower(), long)
    return {short: list(longs.values()) for short, longs in sorted(meanings.items())}


def _is_spelt_out(short: str, long: str) -> bool:
    return len(long) >= 2 * len(short) and short not in long.upper() and set(short) <= set(long.upper())


class _Inventor:
    """Pairs of initials and real words, none of them twice."""

    def __init__(self, words: Sequence[str], real: dict[str, list[str]], chance: random.Random) -> None:
        self._words, self._chance = words, chance
        self._taken = {long.lower() for longs in real.values() for long in longs}
        self._by_initial = defaultdict(list)
        for word in words:
            self._by_initial[word[0]].append(word)

    def short(self) -> str:
        return "".join(word[0] for word in self._chance.choices(self._words, k=_draw(LETTERS, self._chance)))

    def long(self, short: str) -> str:
        while True:
            *first, last = (self._chance.choice(self._by_initial[letter]) for letter in short)
            long = " ".join([*first, *(["of"] if self._chance.random() < JOINED else []), last])
            if long.lower() not in self._taken and _is_spelt_out(short, long):
                self._taken.add(long.lower())
                return long


def plant(batches: int, words: Sequence[str], real: dict[str, list[str]], seed: int) -> list[Plan]:
    """Spread invented pairs of capitalised `words`, and the `real` ones, over the batches."""
    chance = random.Random(seed)
    inventor = _Inventor(words, real, chance)
    meanings = defaultdict(list, {short: [(long, REAL) for long in longs] for short, longs in real.items()})
    invented = 0
    while invented < batches * INVENTED_PER_BATCH:
        short, number = inventor.short(), _draw(MEANINGS, chance)
        meanings[short] += [(inventor.long(short), _draw(ROLES, chance)) for _ in range(number)]
        invented += number
    plans = [Plan() for _ in range(batches)]
    for at, short in enumerate(chance.sample(list(meanings), len(meanings))):
        source = "redirects" if len(meanings[short]) == 1 else "disambiguation"
        plans[at % batches].gold.append(pairs := [Pair(short, long, source, role) for long, role in meanings[short]])
        for pair in pairs:
            for insert in _inserts(pair, chance):
                chance.choice(plans).inserts.append(insert)
    titles = set(meanings)
    for plan in plans:
        while len(plan.decoys) < DECOYS_PER_BATCH:
            if (short := inventor.short()) not in titles:
                titles.add(short)
                plan.decoys.append((short, inventor.long(short)))
    return plans


def _inserts(pair: Pair, chance: random.Random) -> Iterator[Insert]:
    def sentence(choices: Sequence[str]) -> str:
        return chance.choice(choices).format(short=pair.short, long=f"[[{pair.long}]]")

    if pair.role == COOCCURRING:
        yield Insert(sentence([MENTION]), sentence(USES))
    elif pair.role == DEFINED:
        yield Insert(sentence(DEFINITIONS), sentence(USES), pair.long)
        for _ in range(min(int(chance.paretovariate(USES_EXPONENT)), MAX_USES)):
            yield Insert(sentence(DEFINITIONS) if chance.random() < REDEFINED else "", sentence(USES))


def _draw(weights: dict[Choice, float], chance: random.Random) -> Choice:
    return chance.choices(list(weights), list(weights.values()))[0]


def write_planted(path: Path, plans: Iterable[Plan]) -> None:
    write_sheet(path, Pair._fields, sorted(pair for plan in plans for pairs in plan.gold for pair in pairs))


def read_planted(path: Path) -> list[Pair]:
    return [Pair(**row) for _, row in read_sheet(path, {name: (name,) for name in Pair._fields})]
