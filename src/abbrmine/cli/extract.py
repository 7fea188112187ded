"""`abbrmine extract`."""

import sys
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial
from unicodedata import normalize

from abbrmine.cli.inputs import Failures, sources
from abbrmine.cli.messages import say
from abbrmine.errors import InputError
from abbrmine.extractors.api import extract
from abbrmine.extractors.definition import Definition
from abbrmine.readers.read import read_file
from abbrmine.storage.plain import json_line
from abbrmine.storage.spreadsheets import write_rows
from abbrmine.terminal import harmless

FORMATS = ("table", "tsv", "jsonl")
_COLUMNS = ("file", "short", "long", "short_start", "short_end", "long_start", "long_end", "score")


def run_extract(
    files: Sequence[str],
    *,
    lang: str | None,
    method: str,
    model: str | None,
    form: str,
    text_column: str | None = None,
    strict: bool = False,
) -> int:
    """A file that cannot be read is named and, unless `strict`, the rest go on; the exit status then says so."""
    if model and method != "svm":
        raise InputError("--model goes with --method svm.")
    extractor = partial(extract, lang=lang, method=method, model=model)
    extractor("")  # a bad model is one error, before any output
    fail = Failures(strict=strict)

    def found() -> Iterator[dict[str, object]]:
        for file in sources(files, fail):
            for name, text in read_file(file, language=lang, text_column=text_column, verbatim=True, on_error=fail):
                for each in _definitions(text, extractor):
                    yield {"file": name, **asdict(each), "score": round(each.score, 3)}

    if form == "jsonl":
        sys.stdout.writelines(json_line(row, spaced=True) + "\n" for row in found())
    elif form == "tsv":
        cells = (
            [part for cell in row.values() for part in (cell if isinstance(cell, tuple) else [cell])] for row in found()
        )
        write_rows(sys.stdout, _COLUMNS, cells)
    else:
        _print_table(list(found()))
    return fail.status


def _definitions(text: str, extractor: Callable[[str], list[Definition]]) -> list[Definition]:
    """Search the text with its accents composed, and give offsets into it as it was."""
    composed = normalize("NFC", text)
    if composed == text:
        return extractor(text)
    import regex

    ends, lost = [0], [0]  # after each character that composing shortens: its end, and all that is lost so far
    for character in regex.finditer(r"(?=.[\p{M}\u1160-\u11ff]|\P{NFC_QC=Y})\X", text):
        lost.append(lost[-1] + len(character[0]) - len(normalize("NFC", character[0])))
        ends.append(character.end() - lost[-1])

    def restored(span: tuple[int, int]) -> tuple[int, int]:
        start, end = (offset + lost[bisect_right(ends, offset) - 1] for offset in span)
        return start, end

    return [
        replace(each, short_span=restored(each.short_span), long_span=restored(each.long_span))
        for each in extractor(composed)
    ]


def _print_table(rows: list[dict[str, object]]) -> None:
    from tabulate import tabulate

    if not rows:
        say("no definitions found")
        return
    columns = ["file", "short", "long", "score"][len({row["file"] for row in rows}) == 1 :]
    cells = [[harmless(str(row[column])) for column in columns] for row in rows]
    print(tabulate(cells, columns, disable_numparse=True))
