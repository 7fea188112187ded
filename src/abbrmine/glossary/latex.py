"""Acronyms for LaTeX's `glossaries` package."""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TextIO
from unicodedata import normalize

import regex

from abbrmine.storage.plain import plain

logger = logging.getLogger(__name__)
SAFE_ENTRIES = 5_000  # TeX Live's pool of strings was full at about 7,300; long labels fill it sooner
_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_"}
    | {
        "\\": r"\textbackslash{}",
        "{": r"\textbraceleft{}",
        "}": r"\textbraceright{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        '"': r"\texttt{\char34}",  # babel makes it a command, and \textquotedbl is missing from the default encoding
    }
)
_LIGATURE = re.compile(r"([-',])(?=\1)")  # -- would print as a dash, and '' and ,, as quotation marks


def escape(text: str) -> str:
    return _LIGATURE.sub(r"\1\\kern0pt", normalize("NFC", plain(text)).translate(_ESCAPES))


def _slug(text: str) -> str:
    return "-".join(regex.findall(r"[\p{L}\p{M}\p{Nd}]+", normalize("NFKC", text).replace(".", "")))


def labels(pairs: Sequence[tuple[str, str]]) -> Iterator[str]:
    """The short form, and the long form too where it is shared.

    So a second meaning makes `\\gls{PC}` an error. Numbering by rank would silently change what it prints.
    """
    shorts = [_slug(short) for short, _ in pairs]
    meanings, taken = Counter(shorts), set()
    for short, (_, long) in zip(shorts, pairs, strict=True):
        label = stem = short if short and meanings[short] == 1 else _slug(f"{short} {long.lower()}") or "entry"
        number = 1
        while label in taken:
            number += 1
            label = f"{stem}-{number}"
        taken.add(label)
        yield label


def write_latex(file: TextIO, entries: Iterable[Mapping[str, Any]]) -> None:
    pairs = sorted((entry["short"], entry["long"]) for entry in entries)
    if len(pairs) > SAFE_ENTRIES:
        logger.warning("%s entries may exceed TeX's capacity. If they do, raise --min-score.", f"{len(pairs):,}")
    file.write("% Abbreviations, by abbrmine. After \\usepackage{glossaries}, read this file with \\loadglsentries.\n")
    for label, (short, long) in zip(labels(pairs), pairs, strict=True):
        file.write(f"\\newacronym[sort={{{label}}}]{{{label}}}{{{escape(short)}}}{{{escape(long)}}}\n")
