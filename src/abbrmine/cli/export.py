"""`abbrmine export`. Heavy imports wait inside the functions, so that `--help` is quick."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from abbrmine.cli.messages import counted, say
from abbrmine.errors import InputError, is_exhaustion, writing
from abbrmine.languages import language_code
from abbrmine.storage.files import StrPath, atomic

FORMATS = ("csv", "tsv", "jsonl", "solr", "latex", "markdown", "skos")
# A share below this needs more than ten documents, so a meaning of a seldom used short form always stays.
SOLR_MIN_SHARE = 0.1


def run_export(
    folder: StrPath,
    *,
    form: str,
    out: StrPath | None = None,
    min_score: float = 0.0,
    min_share: float | None = None,
    lang: str | None = None,
) -> int:
    """Write the entries that score at least `min_score` to `out`, or to standard output. `lang` tags SKOS labels."""
    import pyarrow.compute as pc

    from abbrmine.glossary.exports import WRITERS
    from abbrmine.storage.finished import find_dictionary, load, stream
    from abbrmine.storage.schemas import DICTIONARY

    if not 0 <= min_score <= 1:
        raise InputError(f"--min-score is {min_score:g}, but scores run from 0 to 1. Give a number such as 0.5.")
    code = language_code(lang)
    if lang and not (form == "skos" and code and code.isascii()):
        raise InputError("--lang takes a language code, such as de, and goes with --format skos.")
    path = find_dictionary(folder)
    min_share = (SOLR_MIN_SHARE if form == "solr" else 0.0) if min_share is None else min_share
    scored, rare = pc.field("score") >= min_score, _rare_meanings(path, min_score, min_share)
    count = len(load(path, DICTIONARY, ["score"]).filter(scored))  # and a foreign file fails before any output
    entries = (entry for table in stream(path, DICTIONARY) for entry in table.filter(scored).to_pylist())
    entries = (entry for entry in entries if (entry["short"], entry["long"]) not in rare)
    with _destination(out, path) as file:
        WRITERS[form](file, entries, **({"language": code} if lang else {}))
    if rare:
        few = f"under {100 * min_share:g}% of their short form's documents have"
        say(f"left out {counted(len(rare), 'meaning')} that {few}; --min-share 0 keeps all")
    if not count:
        say(f"{path} has no entries" + (f" with a score of {min_score:g} or more" if min_score else ""))
    return 0


def _rare_meanings(dictionary: Path, min_score: float, min_share: float) -> set[tuple[str, str]]:
    """One that is also the suggestion for its short form's other documents is not rare, only seldom defined."""
    import pyarrow.compute as pc

    from abbrmine.storage.finished import UNDEFINED_FILE, load
    from abbrmine.storage.schemas import DICTIONARY, UNDEFINED
    from abbrmine.text.forms import family
    from abbrmine.text.kinship import mean_the_same

    if not min_share:
        return set()
    entries = load(dictionary, DICTIONARY, ["short", "long", "score", "share"])
    entries = entries.filter((pc.field("score") >= min_score) & (pc.field("share") < min_share))
    undefined = dictionary.with_name(UNDEFINED_FILE)
    rows = load(undefined, UNDEFINED, ["short", "suggestion"]).to_pylist() if undefined.exists() else []
    suggested = {family(row["short"]): row["suggestion"] or "" for row in rows}
    return {
        (short, long)
        for short, long in zip(entries["short"].to_pylist(), entries["long"].to_pylist(), strict=True)
        if not mean_the_same(long, suggested.get(family(short), ""), None)
    }


@contextmanager
def _destination(out: StrPath | None, dictionary: Path) -> Iterator[TextIO]:
    if out is None or str(out) == "-":
        yield sys.stdout
        return
    out = Path(out).expanduser()
    _check_destination(out, dictionary)
    if out.exists() and not out.is_file():  # a pipe or a device is written to, not replaced
        with writing(out), out.open("w", encoding="utf-8", newline="") as file:
            yield file
        return
    try:
        with atomic(out.resolve()) as partial, partial.open("w", encoding="utf-8", newline="") as file:
            yield file
    except OSError as error:
        if is_exhaustion(error):
            raise
        raise InputError(f"{out} cannot be written: {error.strerror}. Give --out another place.") from error


def _check_destination(out: Path, dictionary: Path) -> None:
    from abbrmine.miner.review.sheet import is_review
    from abbrmine.storage.workbooks import WORKBOOKS

    if out.is_dir():
        raise InputError(f"{out} is a folder. Give --out the name of a file.")
    for path in (out, out.resolve()):
        if path == dictionary.resolve() or path.suffix.lower() == ".parquet" or path.name == "glossary.html":
            raise InputError(f"{out} is a name for the dictionary's own files. Give --out another name.")
        if is_review(path, dictionary.parent):
            raise InputError(f"{out} is for a reviewer's verdicts, and is never overwritten. Give --out another name.")
    if out.suffix.lower() in WORKBOOKS:
        raise InputError(f"{out} would not be a workbook. Use --format csv and the name {out.stem}.csv.")
