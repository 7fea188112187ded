"""JSON Lines documents: one object a line, with a `text` and perhaps an `id`."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from abbrmine.documents import MAX_DOCUMENT_CHARACTERS
from abbrmine.errors import InputError
from abbrmine.storage.files import StrPath, open_text

_UNDECODED = re.compile("[\udc80-\udcff]")
_SURROGATE = re.compile("[\ud800-\udfff]")  # JSON can spell half a character; Parquet cannot store one
_REMEDY = 'Each line must be one JSON object, such as {"id": "a1", "text": "..."}.'


def read_jsonl(path: StrPath, code_pages: Sequence[str] = ()) -> Iterator[tuple[str, str]]:
    """Yield the id and text of each document. One without an id is named by its file and line."""
    for number, fields in read_records(path, code_pages):
        name, text = f"{path}:{number}" if fields.get("id") is None else str(fields["id"]), fields["text"] or ""
        yield _SURROGATE.sub("\ufffd", name), text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def read_records(path: StrPath, code_pages: Sequence[str] = ()) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield the number and fields of each line that is not blank. Field names are in lower case."""
    with open_text(path, code_pages) as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_DOCUMENT_CHARACTERS + 1), ""), 1):
            try:
                fields = _parse(line)
            except ValueError as error:
                raise InputError(f"{path}, line {number}: {error}") from error
            if fields is not None:
                yield number, fields


def _parse(line: str) -> dict[str, Any] | None:
    if len(line) > MAX_DOCUMENT_CHARACTERS:
        raise ValueError(f"longer than {MAX_DOCUMENT_CHARACTERS:,} characters. Split the document.")
    if not line.isascii() and _UNDECODED.search(line):
        raise ValueError("its encoding differs from that of the file's start. Save the file as UTF-8.")
    line = line.lstrip("\ufeff").strip().removesuffix("\x1a")  # marks that Windows tools leave around joined files
    if not line:
        return None
    if line.startswith("["):
        raise ValueError(f"a JSON array, not JSON Lines. {_REMEDY} `jq -c '.[]'` converts it.")
    try:
        record = json.loads(line, strict=False)
    except json.JSONDecodeError as error:
        raise ValueError(
            f"not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno}). {_REMEDY}"
        ) from error
    except RecursionError as error:
        raise ValueError("nested about 1,000 levels deep or more. Keep only the id and the text.") from error
    if not isinstance(record, dict):
        raise ValueError(f"not a JSON object. {_REMEDY}")
    fields = {key.strip().casefold(): value for key, value in record.items()} | record
    if "text" not in fields:
        raise ValueError(f'no "text" among the fields {", ".join(list(record)[:10])}. {_REMEDY}')
    if not isinstance(fields["text"], str | None):
        raise ValueError(f'"text" is not a string. {_REMEDY}')
    return fields
