"""`glossary.html`: a dictionary as one file that needs no server and no network."""

from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any

import pyarrow as pa
from jinja2 import Environment, StrictUndefined

from abbrmine.languages import language_code
from abbrmine.storage.files import StrPath, atomic
from abbrmine.storage.finished import row_count, stream
from abbrmine.storage.plain import json_line, plain
from abbrmine.storage.schemas import DICTIONARY, UNDEFINED

DATA_FILES = ("page.html", "page.css", "page.js")
MAX_ENTRIES = 100_000
MAX_UNDEFINED = 20_000
_OFFSETS = ("short_start", "short_end", "long_start", "long_end")


def write_page(
    dictionary: StrPath, undefined: StrPath | None, output: StrPath, *, title: str, language: str | None = None
) -> None:
    """Both tables are best first, so past the limits the page keeps their first rows, and says so."""
    if undefined is not None and not Path(undefined).exists():
        undefined = None
    template, style, script = (Path(__file__).with_name(name).read_text(encoding="utf-8") for name in DATA_FILES)
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    parts = environment.from_string(template).generate(
        title=plain(title),
        language=language_code(language),
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        entries=_blocks(dictionary, DICTIONARY, MAX_ENTRIES),
        entry_count=row_count(dictionary, DICTIONARY),
        max_entries=MAX_ENTRIES,
        unexplained=_blocks(undefined, UNDEFINED, MAX_UNDEFINED) if undefined else (),
        unexplained_count=row_count(undefined, UNDEFINED) if undefined else None,
        max_unexplained=MAX_UNDEFINED,
    )
    # A title taken from a folder's name may hold bytes that are no text.
    with atomic(output) as partial, partial.open("w", encoding="utf-8", errors="replace", newline="") as file:
        file.writelines(parts)


def _hash(source: str) -> str:
    """How a Content-Security-Policy names the one script or style sheet that may be used."""
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()


def _blocks(path: StrPath, schema: pa.Schema, limit: int) -> Iterator[str]:
    """JSON arrays of rows, each an array in the schema's order. Without a `<`, no text can end a script element."""
    for table in stream(path, schema, limit=limit):
        rows = table.to_pylist()
        for row in rows:
            row["evidence"] = [_quotation(evidence) for evidence in row["evidence"] or ()]
            if "score" in row:
                row["score"] = round(row["score"], 2)  # as shown, so that the filter agrees with the figures
                row["variants"] = [variant for variant in row["variants"] or () if variant != row["long"]]
                row["share"] = row["share"] and round(row["share"], 4)
        yield json_line([list(row.values()) for row in rows]).replace("<", "\\u003c")


def _quotation(evidence: dict[str, Any]) -> list[Any]:
    """The offsets count code points from the start of the sentence, and may lie outside it."""
    offsets = (0 if evidence[name] is None else evidence[name] - evidence["sentence_start"] for name in _OFFSETS)
    return [evidence["document"], evidence["page"], evidence["sentence"], *offsets]
