"""Paragraphs and tables, gathered as a parser meets them in HTML or DOCX."""

from dataclasses import dataclass, field

from abbrmine.documents import MAX_DOCUMENT_CHARACTERS
from abbrmine.errors import InputError
from abbrmine.readers.layout.entries import mark_entries, starts_entry
from abbrmine.readers.layout.joining import Joiner, clean
from abbrmine.readers.layout.tables import table_lines
from abbrmine.readers.layout.unwrap import unwrap
from abbrmine.storage.files import Readable

LINE_BREAK = "\u2028"
MAX_TABLE_NESTING = 50


@dataclass
class _Table:
    outside: list[str]  # the lines among which it stands
    rows: list[list[list[str]]] = field(default_factory=list)


class Layout:
    def __init__(self, path: Readable) -> None:
        self._path = path
        self._lines: list[str] = []  # of the document, or of the open cell
        self._tables: list[_Table] = []
        self._pieces: list[str] = []  # of the open paragraph
        self._size = 0
        self._joiner = Joiner("", breaks_words=False)

    def write(self, text: str) -> None:
        self._size += len(text)
        if self._size > MAX_DOCUMENT_CHARACTERS:
            raise InputError(f"{self._path} has more than {MAX_DOCUMENT_CHARACTERS:,} characters. Split it.")
        self._pieces.append(text)

    def end_paragraph(self) -> None:
        """A line break that shows is judged as one in plain text is. In a cell, it only fits the text to the column."""
        if not self._pieces:
            return
        text, self._pieces = clean("".join(self._pieces)), []
        if self._tables or LINE_BREAK not in text:
            self._lines += self._joined(text.replace(LINE_BREAK, "\n"))
        elif shown := unwrap("\n".join("\n".join(self._joined(part)) for part in text.split(LINE_BREAK))):
            self._lines.append(shown)

    def _joined(self, source: str) -> list[str]:
        """Line ends in the source are mere spaces, unless a glossary's entry follows."""
        runs: list[list[str]] = []
        for line in mark_entries([line for line in map(str.strip, source.split("\n")) if line]):
            if not runs or starts_entry(line):
                runs.append([])
            # A tab stays, since the extractors read it as a joint.
            runs[-1].append("\t".join(filter(None, (" ".join(part.split()) for part in line.split("\t")))))
        return list(map(self._joiner.join, runs))

    def add_lines(self, lines: list[str]) -> None:
        self.end_paragraph()
        self._lines += filter(None, (" ".join(clean(line).split()) for line in lines))

    def start_table(self) -> None:
        if len(self._tables) >= MAX_TABLE_NESTING:
            raise InputError(f"{self._path} nests tables more than {MAX_TABLE_NESTING} deep. Save it as plain text.")
        self.end_paragraph()
        self._tables.append(_Table(self._lines))

    def start_row(self) -> None:
        if self._tables:
            self._tables[-1].rows.append([])

    def start_cell(self) -> None:
        self.end_paragraph()
        if self._tables:
            rows, self._lines = self._tables[-1].rows, []
            if not rows:
                rows.append([])
            rows[-1].append(self._lines)

    def end_table(self) -> None:
        self.end_paragraph()
        table = self._tables.pop()
        self._lines = table.outside
        self._lines += table_lines(table.rows, self._lines[-1] if self._lines else "")

    def text(self) -> str:
        """A blank line follows each paragraph, since the extractors read across a single line end."""
        while self._tables:
            self.end_table()
        self.end_paragraph()
        return "\n\n".join(mark_entries(self._lines))
