"""The text of a Word document with its tracked changes accepted: the body, text boxes, footnotes and endnotes."""

import re
from collections.abc import Mapping

from lxml import etree

from abbrmine.errors import InputError
from abbrmine.readers.archives import open_zip
from abbrmine.readers.layout.paragraphs import LINE_BREAK, Layout
from abbrmine.storage.files import Readable

MAX_XML_BYTES = 1_000_000_000
_PART = re.compile(r"word/(document|footnotes|endnotes)\d?\.xml")
_ORDER = ("document", "footnotes", "endnotes")
# Deleted text, the second copy of a text box, reading aids, and settings, among which are tab stops.
_UNSEEN = frozenset(["del", "moveFrom", "Fallback", "rt", "pPr", "rPr"])
_CHARACTERS = {"tab": "\t", "ptab": "\t", "noBreakHyphen": "-", "br": LINE_BREAK, "cr": LINE_BREAK}


class _Part:
    """The target of lxml's parser. Namespaces are ignored, since Word's strict and usual formats differ in them."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._open: list[str] = []
        self._skipped = 0  # the depth of the element that is being passed over
        self._paragraphs: list[list[str]] = []  # a text box's paragraphs open in the middle of another

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._open.append(name := tag.rpartition("}")[2])
        if self._skipped:
            return
        if name in _UNSEEN:
            self._skipped = len(self._open)
        elif name == "p":
            self._paragraphs.append([])
        elif name == "tbl":
            self._layout.start_table()
        elif name == "tr":
            self._layout.start_row()
        elif name == "tc":
            self._layout.start_cell()
        elif self._paragraphs and name in _CHARACTERS:
            self._paragraphs[-1].append(" " if {"page", "column"} & {*attributes.values()} else _CHARACTERS[name])

    def end(self, _: str) -> None:
        name = self._open.pop()
        if self._skipped:
            self._skipped *= len(self._open) >= self._skipped
        elif name == "p":
            self._layout.write("".join(self._paragraphs.pop()))
            self._layout.end_paragraph()
        elif name == "tbl":
            self._layout.end_table()

    def data(self, text: str) -> None:
        if not self._skipped and self._paragraphs and self._open[-1] == "t":
            self._paragraphs[-1].append(text)

    def close(self) -> None:
        pass


def docx_text(path: Readable) -> str:
    layout = Layout(path)
    with open_zip(path) as archive:
        parts = {match[1]: part for part in archive.infolist() if (match := _PART.fullmatch(part.filename))}
        if "document" not in parts:
            raise InputError(f"{path} is not a Word document: it has no word/document.xml. Save it as DOCX again.")
        if sum(part.file_size for part in parts.values()) > MAX_XML_BYTES:
            raise InputError(f"{path} unpacks to more than {MAX_XML_BYTES:,} bytes of XML. Split it.")
        for part in (parts[name] for name in _ORDER if name in parts):
            try:
                with archive.open(part) as xml:
                    etree.parse(xml, etree.XMLParser(target=_Part(layout), resolve_entities=False, huge_tree=True))
            except etree.LxmlError as error:
                fault = str(error).partition(" use ")[0]  # the rest is advice for programmers
                raise InputError(f"{path} is damaged ({fault}). Open it in Word and save it again.") from error
        text = layout.text()
        if not text and any(name.startswith("word/media/") for name in archive.namelist()):
            raise InputError(f"{path} has pictures but no text: it is probably scanned. Run OCR on it.")
    return text
