"""The text layer of a PDF, through PDFium."""

import logging
import re
from collections import Counter
from contextlib import closing
from itertools import chain, pairwise
from pathlib import Path
from statistics import median_low
from typing import Any, NamedTuple

import pypdfium2 as pdfium

from abbrmine.documents import MAX_DOCUMENT_CHARACTERS
from abbrmine.errors import InputError
from abbrmine.readers.copies import unpacked
from abbrmine.readers.layout.joining import clean
from abbrmine.readers.layout.pages import Page, without_running_lines
from abbrmine.readers.layout.unwrap import unwrap_pages
from abbrmine.storage.files import Readable

logger = logging.getLogger(__name__)
MAX_PAGES = 50_000
# PDFium puts one of these two marks for a hyphen at a line's end, and no line end after it.
_LINE = re.compile("[^\r\n\x02\ufffe]++[\x02\ufffe]?")
_MARKS = str.maketrans({"\x02": "-", "\ufffe": "-", "\f": " ", "\x0b": " "})
_UNMAPPED = re.compile("[\ue000-\uf8ff\ufffd]")
_MAYBE_RAISED = re.compile(r"(?:(?<=[^\W\d]{3})|(?<=[^\W\d][.,)]))\d{1,3}\b")
_FOOTNOTE = re.compile(r"\d{1,3}(?!\d)|[*†‡]")
# TeX's older fonts have no accented letters: they set the accent by itself, over the letter that follows.
_ACCENTS = dict(zip("´`¨ˆ˜˚ˇ¸", "\u0301\u0300\u0308\u0302\u0303\u030a\u030c\u0327", strict=True))
_LOOSE_ACCENT = re.compile(r"(´(?=[aeiouıAEIOU])|(?<=\w)`(?=[aeiouı])|[¨ˆ˜˚ˇ¸])([A-Za-zı])")


class _Line(NamedTuple):
    text: str
    size: float  # the height of its letters
    level: float  # above the foot of the page


def pdf_text(path: Readable) -> str:
    try:
        with unpacked(path) as plain, closing(pdfium.PdfDocument(Path(plain))) as document:
            pages = _read_pages(path, document)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise InputError(f"{path} is encrypted. Save a copy without the password.") from error
        raise InputError(f"{path} is damaged, truncated or not a PDF. Download or copy it again.") from error
    blank = sum(not page for page in pages)
    if blank == len(pages):
        raise InputError(f"{path} has no text layer: it is probably scanned. Run OCR on it, as with ocrmypdf.")
    if 2 * blank > len(pages):
        logger.warning("%s has no text on %d of its %d pages. If they are scanned, run OCR.", path, blank, len(pages))
    sizes: Counter[float] = Counter()
    for line in chain.from_iterable(pages):
        sizes[line.size] += len(line.text)
    [(usual, _)] = sizes.most_common(1)
    flowing = without_running_lines([_with_gaps(page) for page in pages])
    text = unwrap_pages([_without_footnotes(page, lines, usual) for page, lines in zip(flowing, pages, strict=True)])
    if 2 * len(_UNMAPPED.findall(text)) > len(text):
        raise InputError(f"{path} has fonts that do not say which letters they show. Run OCR on it, as with ocrmypdf.")
    return text


def _read_pages(path: Readable, document: Any) -> list[list[_Line]]:
    if len(document) > MAX_PAGES:
        raise InputError(f"{path} has more than {MAX_PAGES:,} pages. Split it.")
    pages, size = [], 0
    for page in document:
        with closing(page), closing(page.get_textpage()) as layer:
            if (size := size + layer.count_chars()) > MAX_DOCUMENT_CHARACTERS:
                raise InputError(f"{path} has more than {MAX_DOCUMENT_CHARACTERS:,} characters. Split it.")
            pages.append(_lines(layer))
    return pages


def _lines(layer: Any) -> list[_Line]:
    lines: list[_Line] = []
    for match in _LINE.finditer(layer.get_text_range()):
        if not (text := clean(_spelled(layer, match))).strip():
            continue
        start, end = match.span()
        size, level = sorted(_measure(layer, at) for at in (start, (start + end) // 2, max(start, end - 2)))[1]
        # PDFium also ends a line at a raised or lowered letter.
        if lines and abs(level - lines[-1].level) < 0.6 * max(size, lines[-1].size) and lines[-1].text[-1] != "-":
            before = lines.pop()
            size, level = before[1:] if len(before.text) > len(text) else (size, level)
            text = f"{before.text} {text}"
        lines.append(_Line(" ".join(text.split()), size, level))
    return lines


def _spelled(layer: Any, line: re.Match[str]) -> str:
    """The line with its accents on their letters, and without the raised numbers that refer to footnotes."""

    def unless_raised(number: re.Match[str]) -> str:
        at = line.start() + number.start()
        (size, level), (letter_size, letter_level) = _measure(layer, at), _measure(layer, at - 1)
        return "" if size < 0.9 * letter_size and level > letter_level + 0.15 * letter_size else number[0]

    text = _MAYBE_RAISED.sub(unless_raised, line[0]).translate(_MARKS)
    return _LOOSE_ACCENT.sub(lambda loose: loose[2].replace("ı", "i") + _ACCENTS[loose[1]], text)


def _measure(layer: Any, at: int) -> tuple[float, float]:
    """The size and level of a character. The spaces that PDFium adds have neither, so the next one stands in."""
    for index in (pdfium.raw.FPDFText_GetCharIndexFromTextIndex(layer, at + step) for step in (0, 1)):
        _, bottom, _, top = layer.get_charbox(index, loose=True) if index >= 0 else (0, 0, 0, 0)
        if top > bottom:
            break
    return round(top - bottom, 1), bottom


def _with_gaps(lines: list[_Line]) -> list[str]:
    """The lines' text, and a blank line wherever the page leaves more room than it does inside a paragraph."""
    steps = [step for above, below in pairwise(lines) if (step := above.level - below.level) > 0.7 * below.size]
    usual = median_low(steps) if steps else 0
    texts = [line.text for line in lines[:1]]
    for above, below in pairwise(lines):
        texts += ["", below.text] if above.level - below.level > 1.35 * usual > 0 else [below.text]
    return texts


def _without_footnotes(page: Page, lines: list[_Line], usual: float) -> Page:
    """Set aside the small print that ends a page or a column, from its first numbered line."""
    rest = iter(lines)
    flow: list[str] = []
    notes: list[str] = []
    start, level = None, 0.0  # of the small print that may be footnotes
    for text in page.lines:
        if text:
            line = next(line for line in rest if line.text == text)
            if line.size >= 0.93 * usual:
                if start is not None and line.level > level:  # the next column
                    notes += flow[start:]
                    del flow[start - (not flow[start - 1]) :]  # with the gap above them
                start = None
            elif start is None and flow and _FOOTNOTE.match(text):
                start = len(flow)
            level = line.level
        flow.append(text)
    if start is not None:
        flow, notes = flow[:start], notes + flow[start:]
    return Page(flow, [*filter(None, unwrap_pages([Page(notes, [])]).split("\n")), *page.asides])
