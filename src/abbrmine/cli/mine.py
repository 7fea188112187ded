"""`abbrmine mine`: files in, a glossary out."""

import os
import shutil
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from abbrmine.errors import InputError
from abbrmine.glossary.page import write_page
from abbrmine.languages import language_code
from abbrmine.miner.dictionary import build_dictionary
from abbrmine.miner.review.sheet import find_review, start_review
from abbrmine.miner.review.verdicts import read_review
from abbrmine.pipeline.digest import code_digest
from abbrmine.pipeline.jobs import Jobs
from abbrmine.pipeline.stages import run_stages
from abbrmine.readers.find import find_files
from abbrmine.readers.importing import Imported, import_documents, read_imported
from abbrmine.storage.schemas import DICTIONARY
from abbrmine.storage.tables import count_rows, read_table

OUTPUTS = ("undefined.parquet", "dictionary.parquet", "glossary.html")
_WORK = ".work"
_PART_BYTES = 2_000_000  # of files for one job, at least
_MAX_PARTS = 512


def run_mine(
    paths: Sequence[str],
    out: Path,
    *,
    lang: str | None = None,
    text_column: str | None = None,
    strict: bool = False,
    min_score: float,
    cores: int | None = None,
    keep_work: bool = False,
    quiet: bool = False,
) -> int:
    language, out = language_code(lang) or None, out.expanduser()
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file. Give --out the name of a folder.")
    reviews = find_review(out)
    read_review(reviews, language=language)  # a slip in it should stop the run now, not at its end
    files, ignored = _inputs(paths, out, reviews)
    work = out / _WORK
    is_new = not out.exists()
    work.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(work / "lock", blocking=False), Jobs(cores or _cores(), quiet=quiet) as jobs:
            documents, imported = _read(files, work, jobs, language=language, text_column=text_column, strict=strict)
            folder = work / _digest(documents)
            _clear(work, keep={folder.name, "lock", *(part.stem for part in documents)})
            sources = run_stages(documents, folder, jobs, language=language)
            undefined, dictionary, page = staged = [folder / name for name in OUTPUTS]
            for path in staged:
                path.unlink(missing_ok=True)
            score = partial(build_dictionary, language=language, min_score=min_score, reviews=reviews)
            jobs.run("Scoring", {dictionary: partial(score, sources, dictionary, undefined)})
            write_page(dictionary, undefined, page, title=_title(paths), language=language)
            for path in staged:
                path.replace(out / path.name)
    except Timeout as error:
        raise InputError(f"another run is writing to {out}. Wait for it, or give another --out.") from error
    except InputError:
        if is_new and not list(work.glob("*/tokens")):  # nothing is there to resume
            shutil.rmtree(out)
        raise
    if not keep_work:
        shutil.rmtree(work)
    if not reviews:
        start_review(read_table(out / "dictionary.parquet", DICTIONARY), out / "review.tsv")
    if not quiet:
        print("\n".join(f"abbrmine: {line}" for line in _summary(imported, ignored, out)), file=sys.stderr)
    return 0


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _inputs(paths: Sequence[str], out: Path, reviews: list[Path]) -> tuple[list[Path], list[Path]]:
    """No glossary is mined: neither this one, nor one that an earlier run left among the documents."""
    among_inputs = any(Path(path).resolve().is_relative_to(out.resolve()) for path in paths)
    files, ignored = find_files(paths, exclude=[*reviews, *([] if among_inputs else [out])])
    glossaries = {file.parent for file in files if file.name == OUTPUTS[0] and file.with_name(OUTPUTS[1]).exists()}
    ours = {path for folder in glossaries for path in (*find_review(folder), *(folder / name for name in OUTPUTS))}
    files = [file for file in files if file not in ours]
    if not files:
        kinds = f" Only {_kinds(ignored)} files are there." if ignored else ""
        raise InputError(f"{', '.join(paths)} has no documents.{kinds} `abbrmine mine --help` lists the formats.")
    for file in files:
        if file.name in OUTPUTS and file.parent.resolve() == out.resolve():
            raise InputError(f"{file} is one of the documents, and would be overwritten. Give another --out.")
    return files, ignored


def _read(files: list[Path], work: Path, jobs: Jobs, **options: Any) -> tuple[list[Path], Imported]:
    """A part is named after its files' state, the options and the code, so that a stale one is never taken up."""
    states = {file: _state(file) for file in files}
    code = code_digest(Path(__file__))
    parts = {
        work / f"{_digest([code, options, [(file, states[file]) for file in part]])}.json": part
        for part in _parts({file: state[0] for file, state in states.items()})
    }
    documents = [counts.with_suffix(".parquet") for counts in parts]
    for counts in parts:
        if counts.exists() and read_imported([counts]).failures:  # try again, and name them again
            counts.unlink()
    jobs.run(
        "Reading",
        {
            counts: partial(import_documents, part, counts.with_suffix(".parquet"), counts, **options)
            for counts, part in parts.items()
        },
    )
    imported = read_imported(list(parts))
    if not imported.documents:
        raise InputError("no file holds text that can be read, so nothing was written. Check the files named above.")
    return documents, imported


def _state(file: Path) -> tuple[int, int]:
    try:
        status = file.stat()
    except OSError:  # its reader will say why
        return 0, 0
    return status.st_size, status.st_mtime_ns


def _parts(sizes: dict[Path, int]) -> Iterator[list[Path]]:
    limit, part, size = max(_PART_BYTES, sum(sizes.values()) // _MAX_PARTS), [], 0
    for file in sizes:
        part.append(file)
        if (size := size + sizes[file]) >= limit:
            yield part
            part, size = [], 0
    if part:
        yield part


def _digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:20]


def _clear(work: Path, keep: set[str]) -> None:
    for path in work.iterdir():
        if path.stem not in keep:
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def _title(paths: Sequence[str]) -> str:
    names = [Path(os.path.abspath(path)).name for path in paths]  # noqa: PTH100 (a link keeps its own name)
    return (", ".join(names[:3]) + (", …" if len(names) > 3 else "")).encode(errors="replace").decode()


def _kinds(files: list[Path]) -> str:
    return ", ".join(kind for kind, _ in Counter(file.suffix.lower() or "no suffix" for file in files).most_common(5))


def _summary(imported: Imported, ignored: list[Path], out: Path) -> Iterator[str]:
    def some(number: int, one: str, many: str = "") -> str:
        return f"{number:,} {one if number == 1 else many or one + 's'}"

    yield f"read {some(imported.documents, 'document')} from {some(imported.files, 'file')}"
    if imported.failures:
        yield f"could not read {some(len(imported.failures), 'file')}; see the reasons above"
    if ignored:
        yield f"left out {some(len(ignored), 'file')} of other types ({_kinds(ignored)})"
    undefined, entries = (count_rows([out / name]) for name in OUTPUTS[:2])
    yield f"found {some(entries, 'entry', 'entries')}, and {some(undefined, 'short form')} with no definition"
    yield f"open {out / OUTPUTS[2]}"
