"""`abbrmine lookup`. Heavy imports wait inside the functions, so that `--help` is quick."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from abbrmine.cli.messages import counted, say
from abbrmine.storage.files import StrPath
from abbrmine.storage.plain import json_line, plain

LOOKUP_FORMATS = ("text", "jsonl")


def run_lookup(folder: StrPath, short: str, *, form: str = "text") -> int:
    """Print the meanings of `short`, best first. The exit status is 1 if there are none."""
    from abbrmine.glossary.reading import find_dictionary, load, read_rows
    from abbrmine.glossary.spellings import ShortForms
    from abbrmine.storage.schemas import DICTIONARY

    path = find_dictionary(folder)
    shorts = ShortForms(load(path, DICTIONARY, ["short"])["short"].to_pylist())
    if entries := read_rows(path, DICTIONARY, shorts.rows(short)):
        print("\n".join(map(json_line if form == "jsonl" else _describe, entries)))
        return 0
    near = ", ".join(shorts.near(short))
    say(f"{short!r} {_absence(path, short)}." + (f" Near spellings: {near}" if near else ""))
    return 1


def _describe(entry: Mapping[str, Any]) -> str:
    source = counted(entry["documents"], "document") if entry["documents"] else "added by a reviewer"
    lines = [f"{plain(entry['short'])} = {plain(entry['long'])}  (score {entry['score']:.2f}, {source})"]
    if variants := [variant for variant in entry["variants"] or () if variant != entry["long"]]:
        lines.append(f"    also: {plain('; '.join(variants))}")
    for evidence in entry["evidence"] or ():
        page = "" if evidence["page"] is None else f", page {evidence['page']}"
        lines.append(f"    {plain(evidence['document'])}{page}: {plain(evidence['sentence'])}")
    return "\n".join(lines)


def _absence(dictionary: Path, short: str) -> str:
    from abbrmine.glossary.reading import UNDEFINED_FILE, load
    from abbrmine.glossary.spellings import ShortForms
    from abbrmine.storage.schemas import UNDEFINED

    if (path := dictionary.with_name(UNDEFINED_FILE)).exists():
        table = load(path, UNDEFINED, ["short", "documents"])
        if rows := ShortForms(table["short"].to_pylist()).rows(short):
            return f"is used in {counted(table['documents'][rows[0]].as_py(), 'document')} but never defined"
    return f"is not in {dictionary}"
