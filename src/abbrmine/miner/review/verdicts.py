"""What a reviewer decided, read from the sheets that hold it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from abbrmine.errors import InputError
from abbrmine.languages.files import code_pages_of
from abbrmine.storage.files import StrPath, reading
from abbrmine.storage.plain import plain
from abbrmine.storage.spreadsheets import read_sheet
from abbrmine.text.keys import long_key, short_key
from abbrmine.text.verdicts import parse_verdict

HEADINGS = {
    "short": ("short", "shortform", "abbreviation", "acronym"),
    "long": ("long", "longform", "expansion", "meaning", "definition"),
    "verdict": ("verdict", "decision", "review", "accept", "keep"),
}


class Verdict(NamedTuple):
    short: str
    long: str
    accepted: bool
    place: str  # the file and line, for messages


@dataclass
class Review:
    """Verdicts on pairs, by `short_key` and then `long_key`, and the short forms that are rejected whole."""

    accepted: dict[str, dict[str, Verdict]] = field(default_factory=dict)
    rejected: dict[str, dict[str, Verdict]] = field(default_factory=dict)
    rejected_shorts: dict[str, Verdict] = field(default_factory=dict)

    def rejects_short(self, short: str) -> bool:
        """Whether `short` is rejected whole, and so is no undefined abbreviation either."""
        return short_key(plain(short)) in self.rejected_shorts

    def rejects(self, short: str, long: str) -> bool:
        return long_key(long) in self.rejected.get(short_key(short), {})

    def __len__(self) -> int:
        return sum(map(len, (*self.accepted.values(), *self.rejected.values(), self.rejected_shorts)))


def read_review(paths: Iterable[StrPath], *, language: str | None = None) -> Review:
    """Join the verdicts of all `paths`. The language tells which code pages a file that is not Unicode may be in."""
    review = Review()
    spelled: dict[tuple[str, str], Verdict] = {}
    for path in paths:
        with reading(path):
            if not Path(path).stat().st_size:
                continue
        for place, row in read_sheet(path, HEADINGS, code_pages=code_pages_of(language)):
            if not row["verdict"]:
                continue
            verdict = _verdict(row, place)
            short = short_key(verdict.short)
            # Spellings are compared, not keys: rejecting one and accepting another corrects the capitals.
            earlier = spelled.setdefault((short, verdict.long), verdict)
            if earlier.accepted != verdict.accepted:
                raise InputError(
                    f"{place}: the verdict on {verdict.short} = {verdict.long} contradicts {earlier.place}. "
                    "Keep one of the two."
                )
            if verdict.long:
                pairs = review.accepted if verdict.accepted else review.rejected
                pairs.setdefault(short, {}).setdefault(long_key(verdict.long), verdict)
            else:
                review.rejected_shorts[short] = verdict
    return review


def _verdict(row: dict[str, str], place: str) -> Verdict:
    short, long, typed = (normalize("NFC", plain(row[name])) for name in HEADINGS)
    accepted = parse_verdict(typed, place)
    if not short:
        raise InputError(f"{place}: the verdict has no short form. Fill it in, or clear the verdict.")
    if accepted and not long:
        raise InputError(f"{place}: {short} is accepted without a long form. Fill it in, or clear the verdict.")
    return Verdict(short, long, accepted, place)
