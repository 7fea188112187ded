"""A dictionary in other tools' formats. Each writer streams entries, which are rows of the dictionary, to a file."""

import logging
import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, TextIO
from unicodedata import normalize
from uuid import UUID, uuid5

from abbrmine.glossary.latex import write_latex
from abbrmine.miner.entries.sheet import COLUMNS, cells
from abbrmine.storage.plain import json_line, plain
from abbrmine.storage.spreadsheets import write_rows

logger = logging.getLogger(__name__)
Entries = Iterable[Mapping[str, Any]]
_NAMESPACE = UUID("6f0f3c0e-5d0b-4b6c-9a53-2f1d6c8e7a41")  # arbitrary, but a change would rename every concept
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def _spellings(entry: Mapping[str, Any]) -> list[str]:
    return list(dict.fromkeys(map(plain, [entry["long"], *(entry["variants"] or ())])))


def write_table(file: TextIO, entries: Entries, *, separator: str) -> None:
    write_rows(file, COLUMNS, map(cells, entries), separator=separator, for_excel=True)


def write_jsonl(file: TextIO, entries: Entries) -> None:
    file.writelines(json_line(entry) + "\n" for entry in entries)


def write_solr(file: TextIO, entries: Entries) -> None:
    """A line for each entry. Lucene does not chain lines, so PC finds both its meanings and neither finds the other."""
    file.write("# Abbreviations, by abbrmine. Load with expand=true, the default.\n")
    left_out = 0
    for entry in entries:
        short = plain(entry["short"])
        longs = [long for long in _spellings(entry) if long != short and _has_word(long)]
        if longs and _has_word(short):
            file.write(", ".join(re.sub(r"[\\,=#]", r"\\\g<0>", term) for term in (short, *longs)) + "\n")
        else:
            left_out += 1
    if left_out:
        logger.warning("entries left out, as a form has no letter or digit for an index to hold: %d", left_out)


def _has_word(term: str) -> bool:
    """Lucene refuses a whole file for one term that its analyzer reduces to nothing."""
    return any(character.isalpha() or character.isdecimal() for character in term)


def write_markdown(file: TextIO, entries: Entries) -> None:
    """In alphabetical order, as it is for reading. The sort is stable, so a short form's best meaning stays first."""
    rows = [(entry["short"], entry["long"], entry["score"], entry["documents"]) for entry in entries]
    file.write("| Short form | Long form | Score | Documents |\n|---|---|--:|--:|\n")
    for short, long, score, documents in sorted(rows, key=lambda row: (normalize("NFKD", row[0]).casefold(), row[0])):
        file.write(f"| {_markdown(short)} | {_markdown(long)} | {score:.2f} | {documents} |\n")


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]|~$]", r"\\\g<0>", plain(text)).translate(_ENTITIES)


def write_skos(file: TextIO, entries: Entries, *, language: str = "") -> None:
    """Turtle, whose strings are JSON's. A concept's IRI depends on its two forms alone, so it outlasts a rerun."""

    def literals(*texts: str) -> str:
        return ", ".join(json_line(text) + (f"@{language}" if language else "") for text in texts)

    scheme = f"<{_NAMESPACE.urn}>"
    file.write("@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n\n")
    file.write(f'{scheme} a skos:ConceptScheme ;\n    skos:prefLabel "Abbreviations"@en .\n')
    for entry in entries:
        short, (long, *variants) = plain(entry["short"]), _spellings(entry)
        properties = {  # SKOS forbids one text as two kinds of label
            "prefLabel": [long],
            "altLabel": [short] if short != long else [],
            "hiddenLabel": [variant for variant in variants if variant != short],
            "example": [plain(evidence["sentence"]) for evidence in entry["evidence"] or ()],
        }
        name = uuid5(_NAMESPACE, json_line([entry["short"], entry["long"]]))
        lines = [f"<{name.urn}> a skos:Concept", f"skos:inScheme {scheme}", f"skos:topConceptOf {scheme}"]
        lines += [f"skos:{kind} {literals(*texts)}" for kind, texts in properties.items() if texts]
        file.write("\n" + " ;\n    ".join(lines) + " .\n")


WRITERS: dict[str, Callable[..., None]] = {
    "csv": partial(write_table, separator=","),
    "tsv": partial(write_table, separator="\t"),
    "jsonl": write_jsonl,
    "solr": write_solr,
    "latex": write_latex,
    "markdown": write_markdown,
    "skos": write_skos,
}
