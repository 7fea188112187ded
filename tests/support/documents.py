"""Small PDF and DOCX files, made as the tests need them."""

import io
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from abbrmine import extract
from abbrmine.readers.read import read_file

NAMESPACES = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:mc="urn:mc"'


def saved(folder, name, content):
    path = Path(folder, name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def text_of(path, **options):
    [(_, text)] = read_file(path, **options)
    return text


def lines_of(text):
    return [line for line in text.split("\n") if line]


def pairs_in(path, **options):
    return {(found.short, found.long) for _, text in read_file(path, **options) for found in extract(text)}


def pdf(*pages, header=None, footnote=None, font="Vera", **options):
    """Each page is a list of lines. In a line, ^ raises the character that follows."""
    pdfmetrics.registerFont(TTFont(font, "Vera.ttf") if font == "Vera" else UnicodeCIDFont(font))
    file = io.BytesIO()
    canvas = Canvas(file, **options)
    for number, lines in enumerate(pages, 1):
        canvas.setFont(font, 10)
        if header:
            canvas.drawString(70, 800, header)
        for row, line in enumerate(lines):
            before, raised, after = line.partition("^")
            text = canvas.beginText(70, 760 - 12 * row)
            for piece, size, rise in [(before, 10, 0), (after[:1], 6, 4), (after[1:], 10, 0)][: 3 if raised else 1]:
                text.setFont(font, size)
                text.setRise(rise)
                text.textOut(piece)
            canvas.drawText(text)
        if footnote and number == 1:
            canvas.setFont(font, 8)
            canvas.drawString(70, 80, footnote)
        if header:
            canvas.drawString(290, 40, f"Page {number} of {len(pages)}")
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def run(text):
    return f'<w:r><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(text):
    return f"<w:p>{run(text)}</w:p>"


def word_table(rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def docx(body, footnotes=""):
    return zipped(
        {
            "word/document.xml": f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>",
            "word/footnotes.xml": f"<w:footnotes {NAMESPACES}><w:footnote>{footnotes}</w:footnote></w:footnotes>",
            "word/header1.xml": f"<w:hdr {NAMESPACES}>{paragraph('Running header')}</w:hdr>",
        }
    )
