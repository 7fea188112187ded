"""Documents as JSON objects with a text and perhaps an `id`: one a line, or all in an array."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, TextIO

from abbrmine.documents import MAX_DOCUMENT_CHARACTERS, Document
from abbrmine.documents.formats import ascii_start, read_head
from abbrmine.documents.headings import find_text_column, no_text_column
from abbrmine.errors import InputError
from abbrmine.storage.files import Readable, open_text
from abbrmine.storage.spreadsheets import read_lines

_SURROGATE = re.compile("[\ud800-\udfff]")  # JSON can spell half a character; Parquet cannot store one
_REMEDY = 'Each line must be one JSON object, such as {"id": "a1", "text": "..."}.'
_INDENTED = re.compile(rb"\{\s*?[\r\n]")
_MAX_NESTING = 1_000
_TOO_DEEP = f"nested about {_MAX_NESTING:,} levels deep or more. Keep only the id and the text."

Record = tuple[int, dict[str, Any]]


def read_json_documents(path: Readable, code_pages: Sequence[str], column: str | None) -> Iterator[Document]:
    start = ascii_start(read_head(path))
    if not start.startswith(b"[") and not _INDENTED.match(start):
        return read_jsonl(path, code_pages, column)
    return _documents(path, _with_text(path, "item", _items(path, code_pages, start.startswith(b"[")), column))


def read_jsonl(path: Readable, code_pages: Sequence[str] = (), column: str | None = None) -> Iterator[Document]:
    """Yield the id and text of each document. One without an id is named by its file and line."""
    return _documents(path, read_records(path, code_pages, column))


def read_records(path: Readable, code_pages: Sequence[str] = (), column: str | None = None) -> Iterator[Record]:
    """Yield the number and fields of each line that is not blank. Field names are in lower case."""
    return _with_text(path, "line", _lines(path, code_pages), column)


def _documents(path: Readable, records: Iterable[Record]) -> Iterator[Document]:
    for number, fields in records:
        name, text = f"{path}:{number}" if fields.get("id") in (None, "") else str(fields["id"]), fields["text"] or ""
        yield _SURROGATE.sub("\ufffd", name), text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def _with_text(path: Readable, unit: str, values: Iterable[tuple[int, Any]], column: str | None) -> Iterator[Record]:
    """The first record settles which field is the text, and each gets that under the name `text`."""
    for number, record in values:
        if not isinstance(record, dict):
            raise InputError(f"{path}, {unit} {number}: not a JSON object. {_REMEDY}")
        key = _text_field(tuple(record), column)
        if key is None:
            raise InputError(f"{path}, {unit} {number}: {no_text_column(list(record), column)}")
        column = column or key
        if not isinstance(record[key], str | None):
            raise InputError(f'{path}, {unit} {number}: "{key}" is not a string. {_REMEDY}')
        yield (
            number,
            {name.strip().casefold(): value for name, value in record.items()} | record | {"text": record[key]},
        )


@lru_cache(64)
def _text_field(names: tuple[str, ...], column: str | None) -> str | None:
    place = find_text_column(names, column)
    return None if place is None else names[place]


def _lines(path: Readable, code_pages: Sequence[str]) -> Iterator[tuple[int, Any]]:
    with open_text(path, code_pages) as file:
        for number, line in enumerate(read_lines(path, file), 1):
            if not line or line.isspace():
                continue
            try:
                yield number, json.loads(line.strip(), strict=False)
            except json.JSONDecodeError as error:
                fault = f"{error.msg.removesuffix(' at')} at column {error.colno}"
                raise InputError(f"{path}, line {number}: not valid JSON ({fault}). {_REMEDY}") from error
            except ValueError as error:
                raise InputError(f"{path}, line {number}: a number is too long. Put quotes around it.") from error
            except RecursionError as error:
                raise InputError(f"{path}, line {number}: {_TOO_DEEP}") from error


class _Feed:
    """A text file as the UTF-8 that ijson reads. It counts what the current item has taken."""

    def __init__(self, path: Readable, file: TextIO) -> None:
        self._path, self._file = path, file
        self.taken = 0

    def read(self, size: int) -> bytes:
        text = self._file.read(size)
        self.taken += len(text)
        if self.taken > MAX_DOCUMENT_CHARACTERS:
            raise InputError(f"{self._path} has an item of over {MAX_DOCUMENT_CHARACTERS:,} characters. Split it.")
        return text.replace("\x1a", "").encode()


def _items(path: Readable, code_pages: Sequence[str], in_array: bool) -> Iterator[tuple[int, Any]]:
    import ijson

    number, depth, builder = 1, -in_array, ijson.ObjectBuilder()
    with open_text(path, code_pages) as file:
        feed = _Feed(path, file)
        try:
            for event, value in ijson.basic_parse(feed, multiple_values=True, buf_size=1 << 20):
                outer = depth
                depth += event.startswith("start") - event.startswith("end")
                if depth > _MAX_NESTING:
                    raise InputError(f"{path}, item {number}: {_TOO_DEEP}")
                if min(outer, depth) >= 0:
                    builder.event(event, value)
                    if depth == 0:
                        yield number, {"text": value} if event == "string" else builder.value
                        number, builder, feed.taken = number + 1, ijson.ObjectBuilder(), 0
        except UnicodeEncodeError as error:
            raise InputError(f"{path} mixes encodings. Save it as UTF-8.") from error
        except (ijson.JSONError, ValueError) as error:
            fault = str(error).partition("\n")[0][:80]
            raise InputError(f"{path}, item {number}: not valid JSON ({fault}). Mend it or export it again.") from error
