"""What the heading of a column says about it."""

import re
from collections.abc import Sequence

from abbrmine.languages.files import sheet_words
from abbrmine.storage.spreadsheets import heading_key

_ABBREVIATIONS = re.compile(f"(?<![a-z])(?:{'|'.join(sheet_words()['abbreviation_headings'])})", re.IGNORECASE)


def names_abbreviations(heading: str) -> bool:
    return len(heading) < 60 and _ABBREVIATIONS.search(heading) is not None


def find_column(headings: Sequence[str], name: str) -> int | None:
    if name in headings:
        return headings.index(name)
    keys, key = list(map(heading_key, headings)), heading_key(name)
    return keys.index(key) if key and key in keys else None


def find_text_column(headings: Sequence[str], name: str | None) -> int | None:
    """The column with that name or, without one, the only column whose heading says that it holds text."""
    if (place := find_column(headings, name or "text")) is not None or name:
        return place
    places = [place for place, heading in enumerate(headings) if heading_key(heading) in sheet_words()["text_headings"]]
    return places[0] if len(places) == 1 else None


def no_text_column(headings: Sequence[str], name: str | None) -> str:
    """The reason and the remedy, for a message that starts with the file's name."""
    listed = ", ".join(heading.strip()[:40] for heading in headings[:20] if heading.strip()) or "(none)"
    return (
        f'no "{name or "text"}" among the fields {listed}. '
        "Name the one that holds the text with --text-column, or with text_column in config.yaml."
    )
