"""`abbrmine mine`: files in, a glossary out."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from abbrmine.cli.messages import counted, say
from abbrmine.compute.parallel import stopping_workers, usable_cores
from abbrmine.compute.small_jobs import interpreting_if_small
from abbrmine.errors import InputError
from abbrmine.languages import language_code
from abbrmine.miner.review.sheet import find_review, start_review
from abbrmine.miner.review.verdicts import read_review
from abbrmine.pipeline import reading, stages
from abbrmine.pipeline.digest import code_digest
from abbrmine.pipeline.local import digest, run_stages, text_bytes
from abbrmine.pipeline.progress import Progress
from abbrmine.pipeline.workspace import OUTPUTS, Workspace
from abbrmine.readers.find import find_files
from abbrmine.readers.importing import Imported, read_imported
from abbrmine.senses.references import read_reference
from abbrmine.storage.schemas import DICTIONARY
from abbrmine.storage.tables import count_rows, read_table

_NO_TEXT = "no file holds text that can be read, so nothing was written. Check the files named above."
_COSTS = {reading.TITLE: reading.COST} | {stage.title: stage.cost for stage in stages.STAGES.values()}


def run_mine(
    paths: Sequence[str],
    out: Path,
    *,
    lang: str | None = None,
    text_column: str | None = None,
    strict: bool = False,
    min_score: float,
    references: Sequence[Path] = (),
    general: bool = True,
    cores: int | None = None,
    keep_work: bool = False,
    quiet: bool = False,
) -> int:
    language, workspace, cores = language_code(lang) or None, Workspace(out), cores or usable_cores()
    out, reviews = workspace.out, find_review(workspace.out)
    read_review(reviews, language=language)  # a slip in these should stop the run now, not at its end
    for reference in references:
        read_reference(reference, "", language=language)
    files, ignored = _inputs(paths, out, [*reviews, *references])
    workspace.check_outputs()
    code = code_digest(Path(__file__), *(stage.module for stage in stages.STAGES.values()))
    with workspace.locked():
        with stopping_workers(), Progress(_COSTS, quiet=quiet) as progress:
            parts = reading.read_parts(
                files, workspace, code, cores, progress, language=language, text_column=text_column, strict=strict
            )
            documents, counts = zip(*(reading.part_files(workspace, part) for part in parts), strict=True)
            imported = read_imported(counts)
            if not imported.documents:
                workspace.clear(keep=workspace.keys() - set(parts))
                raise InputError(_NO_TEXT)
            key = digest([parts, imported])  # a file that failed before may have been read this time
            workspace.clear(keep={*parts, key})
            folder = workspace.path(key)
            options: dict[str, Any] = {"language": language, "min_score": min_score, "reviews": reviews}
            options |= {"references": references, "general": general, "title": _title(paths)}
            with interpreting_if_small(text_bytes(documents)):
                run_stages(documents, folder, cores=cores, progress=progress, **options)
        for name in OUTPUTS:
            (folder / name).replace(out / name)
        if not keep_work:
            workspace.clear()
    if not reviews:
        start_review(read_table(out / stages.DICTIONARY, DICTIONARY), out / "review.tsv")
    for line in () if quiet else _summary(imported, ignored, out):
        say(line)
    return 0


def _inputs(paths: Sequence[str], out: Path, others: list[Path]) -> tuple[list[Path], list[Path]]:
    """No glossary is mined: neither this one, nor one that an earlier run left among the documents."""
    among_inputs = any(Path(path).resolve().is_relative_to(out.resolve()) for path in paths)
    files, ignored = find_files(paths, exclude=[*others, *([] if among_inputs else [out])])
    glossaries = {
        file.parent for file in files if file.name == stages.UNDEFINED and file.with_name(stages.DICTIONARY).exists()
    }
    ours = {path for folder in glossaries for path in (*find_review(folder), *(folder / name for name in OUTPUTS))}
    files = [file for file in files if file not in ours]
    if not files:
        kinds = f" Only {_kinds(ignored)} files are there." if ignored else ""
        raise InputError(f"{', '.join(paths)} has no documents.{kinds} `abbrmine mine --help` lists the formats.")
    for file in files:
        if file.name in OUTPUTS and file.parent.resolve() == out.resolve():
            raise InputError(f"{file} is one of the documents, and would be overwritten. Give another --out.")
    return files, ignored


def _title(paths: Sequence[str]) -> str:
    names = [Path(os.path.abspath(path)).name for path in paths]  # noqa: PTH100 (a link keeps its own name)
    return (", ".join(names[:3]) + (", …" if len(names) > 3 else "")).encode(errors="replace").decode()


def _kinds(files: list[Path]) -> str:
    return ", ".join(kind for kind, _ in Counter(file.suffix.lower() or "no suffix" for file in files).most_common(5))


def _summary(imported: Imported, ignored: list[Path], out: Path) -> Iterator[str]:
    yield f"read {counted(imported.documents, 'document')} from {counted(imported.files, 'file')}"
    if imported.failures:
        yield f"could not read {counted(len(imported.failures), 'file')}; see the reasons above"
    if ignored:
        yield f"left out {counted(len(ignored), 'file')} of other types ({_kinds(ignored)})"
    entries, undefined = (count_rows([out / name]) for name in (stages.DICTIONARY, stages.UNDEFINED))
    yield f"found {counted(entries, 'entry', 'entries')}, and {counted(undefined, 'undefined short form')}"
    yield f"open {out / stages.PAGE}"
