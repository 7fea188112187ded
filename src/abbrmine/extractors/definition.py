"""What an extractor returns."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Definition:
    """One place where a text defines an abbreviation. The spans are character offsets that slice the text."""

    short: str
    long: str
    short_span: tuple[int, int]
    long_span: tuple[int, int]
    score: float
