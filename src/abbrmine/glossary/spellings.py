"""Finding a short or a long form as someone typed it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import regex

from abbrmine.text.forms import loose_key, loose_singular_key
from abbrmine.text.keys import long_key


class ShortForms:
    """The rows of a column of short forms, by spelling. Each looser index is built when it is first needed."""

    def __init__(self, shorts: Sequence[str]) -> None:
        self._shorts = shorts
        self._indexes: dict[Callable[[str], str], dict[str, list[int]]] = {}

    def _index(self, key: Callable[[str], str]) -> dict[str, list[int]]:
        if key not in self._indexes:
            index: dict[str, list[int]] = {}
            for row, short in enumerate(self._shorts):
                index.setdefault(key(short), []).append(row)
            self._indexes[key] = index
        return self._indexes[key]

    def rows(self, short: str) -> list[int]:
        """The rows of the strictest comparison that finds any, in order."""
        for key in (str, loose_key, loose_singular_key):
            if (wanted := key(short)) and (rows := self._index(key).get(wanted)):
                return rows
        return []

    def near(self, short: str, most: int = 5) -> list[str]:
        """The first short forms with the same letters in another order, and then those that are one letter away."""
        wanted = loose_key(short)
        letters = sorted(wanted)
        one_away = regex.compile(f"(?:{regex.escape(wanted)}){{e<=1}}")
        found = sorted(
            (sorted(key) != letters, rows[0])
            for key, rows in self._index(loose_key).items()
            if abs(len(key) - len(wanted)) <= 1
            and not set(key).isdisjoint(wanted)
            and (sorted(key) == letters or one_away.fullmatch(key))
        )
        return [self._shorts[row] for _, row in found[:most]]


class LongForms:
    """The rows of a column of variants, by any of them."""

    def __init__(self, variants: Sequence[Sequence[str] | None]) -> None:
        self._rows: dict[str, list[int]] = {}
        for row, spellings in enumerate(variants):
            for key in set(map(long_key, spellings or ())):
                self._rows.setdefault(key, []).append(row)

    def rows(self, long: str) -> list[int]:
        return self._rows.get(long_key(long), [])


def most_used_first(entries: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """Equal or unknown shares keep the dictionary's order, which is by score."""
    return sorted(entries, key=lambda entry: -(entry["share"] or 0))
