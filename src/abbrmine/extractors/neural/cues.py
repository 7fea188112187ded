"""A language's cue words, compiled to patterns. Any white space, a line break included, may stand inside a cue."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby

from abbrmine.languages.prose import prose_data
from abbrmine.text.scripts import starts_cjk

QUOTES = "\"'“”„‘’«»‹›「」『』*_`"
_MARKS = rf"[\s,:：、=–—\-{QUOTES}]"


def spellings(phrases: Iterable[str]) -> list[str]:
    """A phrase may open with a capital."""
    return sorted({spelling for phrase in phrases for spelling in (phrase, phrase[0].upper() + phrase[1:])})


def _either(phrases: Iterable[str], *, backwards: bool = False) -> str:
    """Whole words as a trie, so that the search fails at the first wrong letter."""
    spelt = spellings(phrases)
    return _trie(sorted(each[::-1] if backwards else each for each in spelt), " ") if spelt else "(?!)"


def _trie(endings: list[str], previous: str) -> str:
    special = {" ": r"\s++", "'": "['’]"}
    branches = [
        special.get(first, re.escape(first)) + _trie([each[1:] for each in group], first)
        for first, group in groupby(filter(None, endings), lambda each: each[0])
    ]
    if "" in endings:  # last, so that the longest phrase wins
        branches.append(r"(?![^\W_])" if previous.isalpha() and not starts_cjk(previous) else "")
    return branches[0] if len(branches) == 1 else f"(?:{'|'.join(branches)})"


class Cues:
    def __init__(self, code: str | None) -> None:
        data = prose_data(code)
        kinds = ("cues_before_long", "cues_before_short", "weak_cues_before_short")
        self.every = [cue for kind in (*kinds, "cues_after_long", "languages") for cue in data[kind]]
        self.spaced = re.compile(f" (?={_either(cue for cue in self.every if not starts_cjk(cue))})")
        self.unspaced = re.compile(f"(?={_either(cue for cue in self.every if starts_cjk(cue))})")
        # The number of the group that matches tells the kind of cue.
        self.cue = re.compile("|".join(f"({_either(data[kind])})" for kind in (*kinds, "cues_after_long")))
        self.has_unspaced = any(starts_cjk(cue) for cue in data["cues_before_short"])
        fillers = _either(data["fillers"])
        self.lead_in = re.compile(
            rf"{_MARKS}{{0,9}}+(?:{fillers}{_MARKS}{{0,9}}+){{0,4}}+(?:[lL]['’]{_MARKS}{{0,3}}+)?"
        )
        self.lead_out = re.compile(
            rf"{_MARKS}{{0,9}}+(?:{_either(data['fillers'], backwards=True)}{_MARKS}{{0,9}}+){{0,5}}+"
        )
        self.opening = re.compile(rf"(?:{fillers}\s++){{0,3}}?(?:{self.cue.pattern})")
        self.closing = re.compile(rf"[\s,{QUOTES}]*+{_either(data['cues_after_short'])}")
        remarks = ("languages", "acronym_nouns", "remark_words", "fillers", "articles", "prepositions")
        remark = _either(word for kind in remarks for word in data[kind])
        self.remark = re.compile(rf"{_MARKS}{{0,4}}+(?:{remark}{_MARKS}{{0,4}}+){{0,8}}+")
        self.acronym = re.compile(_either(data["acronym_nouns"]))
        self.article = re.compile(rf"(?:{_either(data['articles'])}\s++|[lL]['’])[\s{QUOTES}]*+")

    def search(self, pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
        """`pattern` is `spaced` or `unspaced`."""
        return pattern.finditer(text)


cues_for = cache(Cues)


def end_of(match: re.Match[str] | None) -> int:
    """For patterns that match the empty string."""
    assert match
    return match.end()
