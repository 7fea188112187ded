"""What `resolve` returns."""

from dataclasses import dataclass
from typing import NamedTuple

TEXT = "text"  # the source of a meaning that the text itself gives


class Alternative(NamedTuple):
    """A meaning that a use may have, its probability, and where it comes from."""

    long: str
    score: float
    source: str


@dataclass(frozen=True, slots=True)
class Use:
    """One mention of a short form. `span` slices the text, and gives `short`."""

    short: str
    span: tuple[int, int]
    long: str | None  # None where no meaning is likely enough
    score: float  # of `long`, or else of the first alternative
    source: str | None  # text, dictionary or general
    alternatives: tuple[Alternative, ...]  # the other meanings, best first
