"""The text layer of a PDF, through PDFium."""

import logging
import re
from collections import Counter
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from statistics import median_low
from typing import Any, NamedTuple

import pypdfium2 as pdfium

from abbrmine.documents import MAX_DOCUMENT_CHARACTERS
from abbrmine.documents.copies import unpacked
from abbrmine.documents.joining import clean
from abbrmine.documents.pages import without_running_lines
from abbrmine.documents.unwrap import unwrap_pages
from abbrmine.errors import InputError
from abbrmine.storage.files import Readable

logger = logging.getLogger(__name__)
MAX_PAGES = 50_000
# PDFium puts one of these two marks for a hyphen at a line's end, and no line end after it.
_LINE = re.compile("[^\r\n\x02\ufffe]++[\x02\ufffe]?")
_MARKS = str.maketrans({"\x02": "-", "\ufffe": "-", "\f": " ", "\x0b": " "})


class _Line(NamedTuple):
    text: str
    size: float  # of its letters
    top: float  # the baselines of its first and last letters
    bottom: float


def pdf_text(path: Readable) -> str:
    try:
        with unpacked(path) as plain, closing(pdfium.PdfDocument(Path(plain))) as document:
            pages = _read_pages(path, document)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise InputError(f"{path} is encrypted. Save a copy without the password.") from error
        raise InputError(f"{path} is damaged, truncated or not a PDF. Download or copy it again.") from error
    sizes: Counter[float] = Counter()
    for line in (line for page in pages for line in page):
        sizes[line.size] += len(line.text)
    text = unwrap_pages(without_running_lines([_paragraphs(page) for page in pages]))
    blank = sum(not page for page in pages)
    if blank == len(pages):
        raise InputError(f"{path} has no text layer: it is probably scanned. Run OCR on it, as with ocrmypdf.")
    if 2 * blank > len(pages):
        logger.warning("%s has no text on %d of its %d pages. If they are scanned, run OCR.", path, blank, len(pages))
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
    lines = []
    text = layer.get_text_range()
    for match in _LINE.finditer(text):
        if words := clean(match[0].translate(_MARKS)).strip():
            boxes = [_box(layer, at) for at in (match.start(), (match.start() + match.end()) // 2, match.end() - 2)]
            lines.append(_Line(words, round(max(top - bottom for bottom, top in boxes), 1), boxes[0][0], boxes[-1][0]))
    return lines


def _box(layer: Any, at: int) -> tuple[float, float]:
    index = pdfium.raw.FPDFText_GetCharIndexFromTextIndex(layer, max(at, 0))
    if index < 0:
        return 0, 0
    _, bottom, _, top = layer.get_charbox(index, loose=True)
    return bottom, top


def _paragraphs(lines: list[_Line]) -> list[str]:
    steps = [step for above, below in pairwise(lines) if (step := above.top - below.top) > 0.7 * below.size]
    usual = median_low(steps) if steps else 0
    texts = [line.text for line in lines[:1]]
    for above, below in pairwise(lines):
        if above.top - below.top > 1.35 * usual > 0:
            texts.append("")
        texts.append(below.text)
    return texts
