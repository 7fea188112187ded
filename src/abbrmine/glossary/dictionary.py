"""`abbrmine.Dictionary`."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from abbrmine.glossary.spellings import LongForms, ShortForms, most_used_first
from abbrmine.senses.inventory import Inventory
from abbrmine.senses.references import glossary_meanings, load_senses
from abbrmine.storage.files import StrPath
from abbrmine.storage.finished import find_dictionary, load
from abbrmine.storage.schemas import DICTIONARY

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Entry:
    """One meaning of a short form: a row of `dictionary.parquet`."""

    short: str
    long: str
    score: float
    documents: int
    variants: list[str] = field(hash=False)
    evidence: list[dict[str, Any]] = field(hash=False, repr=False)
    share: float | None = None  # of the documents that use the short form; unknown in a dictionary of format 1


class Dictionary:
    """A mined dictionary, in memory. Its length and its iteration are of entries, best first."""

    def __init__(self, path: StrPath) -> None:
        self._path = find_dictionary(path)
        self._table = load(self._path, DICTIONARY)
        self._senses = load_senses(self._path)

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """Read a `dictionary.parquet`, or the folder that holds one. Raises `InputError` if it is not one."""
        return cls(path)

    @cached_property
    def _shorts(self) -> ShortForms:
        return ShortForms(self._table["short"].to_pylist())

    @cached_property
    def _longs(self) -> LongForms:
        return LongForms(self._table["variants"].to_pylist())

    @cached_property
    def inventory(self) -> Inventory:
        """Its meanings as `resolve` uses them. This is internal, and may change."""
        return Inventory(glossary_meanings(self._table, self._senses), "dictionary")

    def lookup(self, short: str) -> list[Entry]:
        """The meanings of `short`, the most used first; or else the entries that have it for a long form.

        Failing that spelling, case, dots, width and a plural s are ignored.
        """
        rows = self._shorts.rows(short) or self._longs.rows(short)
        # `take` would join the table's chunks on every call.
        return [Entry(**entry) for entry in most_used_first(self._table.slice(row, 1).to_pylist()[0] for row in rows)]

    def to_pandas(self) -> "pd.DataFrame":
        """A row for each entry."""
        return self._table.to_pandas()

    def __contains__(self, short: object) -> bool:
        return isinstance(short, str) and bool(self._shorts.rows(short))

    def __iter__(self) -> Iterator[Entry]:
        return (Entry(**row) for batch in self._table.to_batches() for row in batch.to_pylist())

    def __len__(self) -> int:
        return len(self._table)

    def __repr__(self) -> str:
        return f"<Dictionary of {len(self):,} entries from {self._path}>"
