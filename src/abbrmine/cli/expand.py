"""`abbrmine expand`."""

import io
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from abbrmine.cli.inputs import Failures, sources
from abbrmine.errors import InputError
from abbrmine.glossary.expansion import spelled_out
from abbrmine.languages.files import code_pages_of
from abbrmine.readers.formats import format_of
from abbrmine.readers.jsonl import parse_lines, read_json_values, text_fields
from abbrmine.readers.read import read_file
from abbrmine.senses.encoder import load_encoder
from abbrmine.senses.references import read_reference
from abbrmine.senses.resolving import Sources, resolve_uses
from abbrmine.senses.use import Use
from abbrmine.storage.files import Readable, reading
from abbrmine.storage.plain import json_line
from abbrmine.terminal import harmless

_JSON_LINE = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{ *"[^"\n]*" *:[^\n]*(?:\}\s*\n|[^\n]\Z)')


class _Chunk(NamedTuple):
    name: str
    text: str
    record: dict[str, Any] | None = None  # all its fields, if it is JSON
    field: str = ""  # the one that holds the text


def run_expand(
    files: Sequence[str],
    *,
    dictionaries: Sequence[str] = (),
    general: bool = True,
    encoder: str | None = None,
    lang: str | None = None,
    text_column: str | None = None,
    strict: bool = False,
    form: str = "text",
) -> int:
    """Each chunk is written as soon as it is read, so that a pipeline need not wait for the end."""
    inventories = [read_reference(path, "dictionary", language=lang) for path in dictionaries]
    known = Sources(inventories, general, load_encoder(encoder) if encoder else None)
    fail, ended_line = Failures(strict=strict), True
    for chunk in (chunk for file in files for chunk in _chunks(file, lang, text_column, fail)):
        uses = resolve_uses(chunk.text, known, lang)
        if form == "jsonl":
            output = "".join(json_line(_row(chunk, use), spaced=True) + "\n" for use, _ in uses)
        elif chunk.record is not None:
            changed = {chunk.field: spelled_out(chunk.text, uses)} if chunk.text else {}
            output = json_line(chunk.record | changed, spaced=True) + "\n"
        else:
            output = spelled_out(chunk.text, uses)
            output = harmless(output, keep="\n\t\f") if sys.stdout.isatty() else output
        if output:
            print("" if ended_line else "\n", output, sep="", end="", flush=True)
            ended_line = output.endswith("\n")
    if not ended_line:
        print()
    return fail.status


def _row(chunk: _Chunk, use: Use) -> dict[str, Any]:
    """A record's other fields follow, unless one has the name of ours."""
    alternatives = [each._replace(score=round(each.score, 3))._asdict() for each in use.alternatives]
    row = {"file": chunk.name, **asdict(use), "score": round(use.score, 3), "alternatives": alternatives}
    return row | {
        name: value for name, value in (chunk.record or {}).items() if name != chunk.field and name not in row
    }


def _chunks(path: str, language: str | None, column: str | None, fail: Failures) -> Iterator[_Chunk]:
    if path == "-" and isinstance(piped := sys.stdin.buffer, io.BufferedReader) and _JSON_LINE.match(piped.peek()):
        yield from _records(
            path, "line", parse_lines(path, io.TextIOWrapper(piped, "utf-8", "surrogateescape")), column, fail
        )
        return
    for file in sources([path], fail):
        if _is_json(file):
            yield from _records(file, *read_json_values(file, code_pages_of(language)), column, fail)
        else:
            for name, text in read_file(file, language=language, text_column=column, verbatim=True, on_error=fail):
                yield _Chunk(name, text)


def _is_json(file: Readable) -> bool:
    try:
        with reading(file):
            return Path(file).is_file() and format_of(file) in ("json", "jsonl")
    except InputError:  # its reader will say why
        return False


def _records(
    file: Readable, unit: str, values: Iterator[tuple[int, Any]], column: str | None, fail: Failures
) -> Iterator[_Chunk]:
    try:
        for number, record, field in text_fields(file, unit, values, column):
            name = record.get("id")
            yield _Chunk(f"{file}:{number}" if name in (None, "") else str(name), record[field] or "", record, field)
    except InputError as error:
        fail(error)
