"""`abbrmine.Dictionary`."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from abbrmine.glossary.reading import find_dictionary, load
from abbrmine.glossary.spellings import ShortForms
from abbrmine.storage.files import StrPath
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


class Dictionary:
    """A mined dictionary, in memory. Its length and its iteration are of entries, best first."""

    def __init__(self, path: StrPath) -> None:
        self._path = find_dictionary(path)
        self._table = load(self._path, DICTIONARY)

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """Read a `dictionary.parquet`, or the folder that holds one. Raises `InputError` if it is not one."""
        return cls(path)

    @cached_property
    def _shorts(self) -> ShortForms:
        return ShortForms(self._table["short"].to_pylist())

    def lookup(self, short: str) -> list[Entry]:
        """The meanings of `short`, best first. Failing that spelling, case, dots, width and a plural s are ignored."""
        # `take` would join the table's chunks on every call.
        return [Entry(**self._table.slice(row, 1).to_pylist()[0]) for row in self._shorts.rows(short)]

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
