"""A file of plain text as one document, or a JSON Lines file as many."""

import re
from collections.abc import Iterator, Sequence

from abbrmine.documents import MAX_DOCUMENT_CHARACTERS
from abbrmine.documents.jsonl import read_jsonl
from abbrmine.errors import InputError
from abbrmine.storage.files import StrPath, open_text


def read_plain(path: StrPath, code_pages: Sequence[str] = ()) -> Iterator[tuple[str, str]]:
    """Yield names and texts. Line ends of every kind become one newline, as they do in Python's text files."""
    if re.search(r"(?i)\.(jsonl|ndjson)(\.\w+)?$", str(path)):
        yield from read_jsonl(path, code_pages)
        return
    with open_text(path, code_pages) as file:
        text = file.read(MAX_DOCUMENT_CHARACTERS + 1)
    if len(text) > MAX_DOCUMENT_CHARACTERS:
        raise InputError(f"{path} has more than {MAX_DOCUMENT_CHARACTERS:,} characters. Split it.")
    if re.search("[\udc80-\udcff]", text):
        raise InputError(f"{path} mixes encodings. Save it as UTF-8.")
    yield str(path), text
