"""`abbrmine lookup`. Heavy imports wait inside the functions, so that `--help` is quick."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from abbrmine.cli.messages import counted, say
from abbrmine.storage.files import StrPath
from abbrmine.storage.plain import json_line, plain

LOOKUP_FORMATS = ("text", "jsonl")


def run_lookup(folder: StrPath, short: str, *, form: str = "text") -> int:
    """Print the meanings of `short`, the most used first. The exit status is 1 if there are none."""
    from abbrmine.glossary.spellings import LongForms, ShortForms, most_used_first
    from abbrmine.storage.finished import find_dictionary, load, read_rows
    from abbrmine.storage.schemas import DICTIONARY

    path = find_dictionary(folder)
    shorts = ShortForms(load(path, DICTIONARY, ["short"])["short"].to_pylist())
    rows = shorts.rows(short) or LongForms(load(path, DICTIONARY, ["variants"])["variants"].to_pylist()).rows(short)
    entries = most_used_first(read_rows(path, DICTIONARY, rows))
    undefined = _undefined(path, entries[0]["short"] if entries else short, exactly=bool(entries))
    used = counted(undefined["documents"], "document") if undefined else ""
    hint = (
        f" Suggestion: {undefined['suggestion']} (source: {undefined['suggestion_source']})."
        if undefined.get("suggestion")
        else ""
    )
    if entries:
        print("\n".join(map(json_line if form == "jsonl" else _describe, entries)), flush=True)
        if undefined:
            say(f"most uses of {undefined['short']}, in {used}, may mean something that no document defines.{hint}")
        return 0
    absence = f"is used in {used} but never defined" if undefined else f"is not in {path}"
    near = "" if undefined else ", ".join(shorts.near(short))
    say(f"{short!r} {absence}.{hint}" + (f" Near spellings: {near}" if near else ""))
    return 1


def _describe(entry: Mapping[str, Any]) -> str:
    source = counted(entry["documents"], "document") if entry["documents"] else "added by a reviewer"
    share = "" if entry["share"] is None else f", share {entry['share']:.0%}".replace(" 0%", " under 1%")
    lines = [f"{plain(entry['short'])} = {plain(entry['long'])}  (score {entry['score']:.2f}, {source}{share})"]
    if variants := [variant for variant in entry["variants"] or () if variant != entry["long"]]:
        lines.append(f"    also: {plain('; '.join(variants))}")
    for evidence in entry["evidence"] or ():
        page = "" if evidence["page"] is None else f", page {evidence['page']}"
        lines.append(f"    {plain(evidence['document'])}{page}: {plain(evidence['sentence'])}")
    return "\n".join(lines)


def _undefined(dictionary: Path, short: str, *, exactly: bool) -> dict[str, Any]:
    """Its row of the undefined list, or an empty one."""
    from abbrmine.glossary.spellings import ShortForms
    from abbrmine.storage.finished import UNDEFINED_FILE, load, read_rows
    from abbrmine.storage.schemas import UNDEFINED
    from abbrmine.text.forms import family

    if not (path := dictionary.with_name(UNDEFINED_FILE)).exists():
        return {}
    shorts = load(path, UNDEFINED, ["short"])["short"].to_pylist()
    rows = [row for row in ShortForms(shorts).rows(short) if not exactly or family(shorts[row]) == family(short)]
    return read_rows(path, UNDEFINED, rows[:1])[0] if rows else {}
