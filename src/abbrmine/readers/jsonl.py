"""Documents as JSON objects with a text and perhaps an `id`: one a line, or all in an array."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, TextIO

from abbrmine.documents import MAX_DOCUMENT_CHARACTERS, Document
from abbrmine.errors import InputError
from abbrmine.readers.formats import ascii_start, read_head
from abbrmine.readers.headings import find_text_column, no_text_column
from abbrmine.storage.files import Readable, open_text
from abbrmine.storage.spreadsheets import read_lines

_SURROGATE = re.compile("[\ud800-\udfff]")  # JSON can spell half a character; Parquet cannot store one
_REMEDY = 'Each line must be one JSON object, such as {"id": "a1", "text": "..."}.'
_INDENTED = re.compile(rb"\{\s*?[\r\n]")
_BETWEEN_ITEMS = re.compile(r"[\s,\[\]\ufeff\x1a]*+")
_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)  # NaN is how pandas spells a missing text
_CHUNK = 1 << 20
_LONGEST_LITERAL = 12  # a fault this near the end of what has been read may be only the cut

Record = tuple[int, dict[str, Any]]


def read_json_documents(path: Readable, code_pages: Sequence[str], column: str | None) -> Iterator[Document]:
    return _documents(path, read_json_records(path, code_pages, column)[1])


def read_json_records(
    path: Readable, code_pages: Sequence[str] = (), column: str | None = None
) -> tuple[str, Iterator[Record]]:
    """Return what the records' numbers count, "line" or "item", and the records."""
    unit, values = read_json_values(path, code_pages)
    return unit, _with_text(path, unit, values, column)


def read_json_values(path: Readable, code_pages: Sequence[str] = ()) -> tuple[str, Iterator[tuple[int, Any]]]:
    start = ascii_start(read_head(path))
    if not start.startswith(b"[") and not _INDENTED.match(start):
        return "line", _lines(path, code_pages)
    return "item", _items(path, code_pages, start.startswith(b"["))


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
    """Each gets its text under the name `text`."""
    for number, record, key in text_fields(path, unit, values, column):
        yield (
            number,
            {name.strip().casefold(): value for name, value in record.items()} | record | {"text": record[key]},
        )


def text_fields(
    path: Readable, unit: str, values: Iterable[tuple[int, Any]], column: str | None
) -> Iterator[tuple[int, dict[str, Any], str]]:
    """Yield each record as it is, with the name of its text. The first record settles which field that is."""
    for number, record in values:
        if not isinstance(record, dict):
            raise InputError(f"{path}, {unit} {number}: not a JSON object. {_REMEDY}")
        key = _text_field(tuple(record), column)
        if key is None:
            raise InputError(f"{path}, {unit} {number}: {no_text_column(list(record), column)}")
        column = column or key
        if not isinstance(record[key], str | None):
            raise InputError(f'{path}, {unit} {number}: "{key}" is not a string. {_REMEDY}')
        yield number, record, key


@lru_cache(64)
def _text_field(names: tuple[str, ...], column: str | None) -> str | None:
    place = find_text_column(names, column)
    return None if place is None else names[place]


@contextmanager
def _explained(path: Readable, line: Callable[[], int], remedy: str) -> Iterator[None]:
    """Name the faults of the JSON that starts on `line`."""
    try:
        yield
    except json.JSONDecodeError as error:
        fault = f"{error.msg.removesuffix(' at')} at column {error.colno}"
        raise InputError(f"{path}, line {line() + error.lineno - 1}: not valid JSON ({fault}). {remedy}") from error
    except ValueError as error:
        raise InputError(f"{path}, line {line()}: a number is too long. Put quotes around it.") from error
    except RecursionError as error:
        raise InputError(
            f"{path}, line {line()}: nested about 1,000 levels deep or more. Keep only the id and the text."
        ) from error


def _lines(path: Readable, code_pages: Sequence[str]) -> Iterator[tuple[int, Any]]:
    with open_text(path, code_pages) as file:
        yield from parse_lines(path, file)


def parse_lines(path: Readable, file: TextIO) -> Iterator[tuple[int, Any]]:
    number = 0
    with _explained(path, lambda: number, _REMEDY):
        for line in read_lines(path, file):
            number += 1
            if line := line.strip():
                yield number, _DECODER.decode(line)


def _items(path: Readable, code_pages: Sequence[str], in_array: bool) -> Iterator[tuple[int, Any]]:
    """Yield an array's items, or objects that span lines, holding little more than one at a time.

    Python's own decoder does the parsing, since other streaming ones refuse the NaN that Python writes.
    """
    text, at, line, number = "", 0, 1, 0
    with open_text(path, code_pages) as file, _explained(path, lambda: line, "Mend it, or export it again."):
        while True:
            start = match.end() if (match := _BETWEEN_ITEMS.match(text, at)) else at
            try:
                item, at = _DECODER.raw_decode(text, start)
            except json.JSONDecodeError as error:
                if error.pos < len(text) - _LONGEST_LITERAL and not error.msg.startswith("Unterminated"):
                    raise
                if len(text) - at > MAX_DOCUMENT_CHARACTERS:
                    raise InputError(
                        f"{path}, item {number + 1}: longer than {MAX_DOCUMENT_CHARACTERS:,} characters. Split it."
                    ) from error
                more = file.read(max(_CHUNK, len(text) - at))
                if not more and start == len(text) and (not in_array or "]" in text[at:]):
                    return
                if not more:
                    raise
                if not more.isascii() and _SURROGATE.search(more):
                    raise InputError(f"{path} mixes encodings. Save it as UTF-8.") from error
                text, at, line = text[at:] + more, 0, line + text.count("\n", 0, at)
            else:
                number += 1
                yield number, {"text": item} if isinstance(item, str) else item
