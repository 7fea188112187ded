"""`abbrmine extract` and `abbrmine train`."""

import json
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

from abbrmine.documents.plain import read_plain
from abbrmine.errors import InputError
from abbrmine.extractors.api import extract
from abbrmine.languages import language_data
from abbrmine.storage.spreadsheets import write_rows

FORMATS = ("table", "tsv", "jsonl")
_COLUMNS = ("file", "short", "long", "short_start", "short_end", "long_start", "long_end", "score")


def run_extract(files: Sequence[str], *, lang: str | None, method: str, model: str | None, form: str) -> int:
    """A file that cannot be read is named and the rest go on; the exit status then says so."""
    if model and method != "svm":
        raise InputError("--model goes with --method svm.")
    extract("", lang=lang, method=method, model=model)  # a bad model is one error, before any output
    failed = []

    def found() -> Iterator[dict[str, object]]:
        for file in files:
            try:
                for name, text in _documents(file, language_data(lang)["code_pages"]):
                    for each in extract(text, lang=lang, method=method, model=model):
                        yield {"file": name, **asdict(each), "score": round(each.score, 3)}
            except InputError as error:
                print(f"abbrmine: error: {error}", file=sys.stderr)
                failed.append(file)

    if form == "jsonl":
        sys.stdout.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in found())
    elif form == "tsv":
        cells = (
            [part for cell in row.values() for part in (cell if isinstance(cell, tuple) else [cell])] for row in found()
        )
        write_rows(sys.stdout, _COLUMNS, cells)
    else:
        _print_table(list(found()))
    return 1 if failed else 0


def _documents(file: str, code_pages: Sequence[str]) -> Iterator[tuple[str, str]]:
    if file != "-" and (Path(file).is_file() or Path(file).is_dir() or not Path(file).exists()):
        yield from read_plain(file, code_pages)
        return
    # A pipe can be read only once, and recognising the encoding takes a first look.
    with tempfile.NamedTemporaryFile() as copy, sys.stdin.buffer if file == "-" else Path(file).open("rb") as pipe:
        shutil.copyfileobj(pipe, copy)
        copy.flush()
        try:
            yield from ((file, text) for _, text in read_plain(copy.name, code_pages))
        except InputError as error:
            raise InputError(str(error).replace(copy.name, "standard input" if file == "-" else file)) from error


def _print_table(rows: list[dict[str, object]]) -> None:
    from tabulate import tabulate

    if not rows:
        print("abbrmine: no definitions found", file=sys.stderr)
        return
    columns = ["file", "short", "long", "score"][len({row["file"] for row in rows}) == 1 :]
    # Control characters in a document must not reach the terminal as commands.
    cells = [["".join(filter(str.isprintable, str(row[column]))) for column in columns] for row in rows]
    print(tabulate(cells, columns, disable_numparse=True))


def run_train(files: Sequence[str], output: Path) -> int:
    from abbrmine.extractors.xu_huang.svm import write_svm
    from abbrmine.training.labelled import read_labelled
    from abbrmine.training.svm import fit_svm

    if any(Path(file).resolve() == output.resolve() for file in files):
        raise InputError(f"{output} is one of the labelled files. Give --out another name.")
    documents = [document for file in files for document in read_labelled(file)]
    write_svm(output, fit_svm(documents, source=", ".join(files)))
    print(f"abbrmine: trained on {len(documents):,} documents; use --method svm --model {output}", file=sys.stderr)
    return 0
