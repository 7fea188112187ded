"""`abbrmine mine`'s first stage: users' files to parts of the documents table, which a later run can take up."""

import hashlib
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from abbrmine.pipeline.local import digest, file_state, run_jobs
from abbrmine.pipeline.progress import Progress
from abbrmine.pipeline.workspace import Workspace
from abbrmine.readers.copies import copy_into
from abbrmine.readers.importing import import_documents, read_imported
from abbrmine.storage.files import Readable, reading

TITLE, COST = "Reading", 10
_PART_BYTES = 2_000_000  # of files for one job, at least
_MAX_PARTS = 512
_DESCRIPTORS = ("/dev/fd/", "/dev/stdin", "/proc/")  # such a name means another file, or none, in each process


def read_parts(
    files: Sequence[Path], workspace: Workspace, code: str, cores: int, progress: Progress, **options: Any
) -> list[str]:
    """Return the parts' keys. A key stands for the files' state, the options and the code, so none is ever stale."""
    pipes = workspace.path("pipes")
    try:
        states: dict[Readable, tuple[int, object]] = dict(
            _lasting(file, pipes / str(number)) for number, file in enumerate(files)
        )
        parts = {digest([code, options, [(str(file), states[file]) for file in part]]): part for part in _parts(states)}
        jobs = []
        for key, part in parts.items():
            documents, counts = part_files(workspace, key)
            if counts.exists() and read_imported([counts]).failures:  # try again, and name them again
                counts.unlink()
            jobs.append(([documents, counts], partial(import_documents, part, documents, counts, **options)))
        run_jobs(TITLE, jobs, cores, progress)
    finally:
        shutil.rmtree(pipes, ignore_errors=True)
    return list(parts)


def part_files(workspace: Workspace, key: str) -> tuple[Path, Path]:
    """Its documents, and their counts."""
    return workspace.path(key).with_suffix(".parquet"), workspace.path(key).with_suffix(".json")


def _lasting(file: Path, folder: Path) -> tuple[Readable, tuple[int, object]]:
    """The file with its size and time; or, if only this process can read it, a copy with its size and content."""
    by_descriptor = os.path.abspath(file).startswith(_DESCRIPTORS) and os.path.isfile(file)  # noqa: PTH100, PTH113
    if not by_descriptor and not (os.path.exists(file) and file.is_fifo()):  # noqa: PTH110 (Path's may raise)
        return file, file_state(file)
    folder.mkdir(parents=True, exist_ok=True)
    with reading(file), file.open("rb") as content:
        copy = copy_into(folder, content, str(file))
    with copy.path.open("rb") as saved:
        return copy, (copy.path.stat().st_size, hashlib.file_digest(saved, "sha256").digest())


def _parts(states: Mapping[Readable, tuple[int, object]]) -> Iterator[list[Readable]]:
    limit, part, filled = max(_PART_BYTES, sum(size for size, _ in states.values()) // _MAX_PARTS), [], 0
    for file, (size, _) in states.items():
        part.append(file)
        if (filled := filled + size) >= limit:
            yield part
            part, filled = [], 0
    if part:
        yield part
