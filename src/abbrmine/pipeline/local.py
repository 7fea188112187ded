"""Running the stages without Snakemake, and skipping the jobs that an earlier run finished."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from hashlib import sha256
from operator import call
from pathlib import Path
from typing import Any

from abbrmine.compute.parallel import process_map
from abbrmine.miner import MAX_PER_SHORT, MIN_SCORE
from abbrmine.pipeline.progress import Progress
from abbrmine.pipeline.stages import DOCUMENTS, STAGES, Each, Stage
from abbrmine.senses.references import reference_files
from abbrmine.storage.files import write_text
from abbrmine.storage.tables import read_metadata

_SHARD_BYTES = 8_000_000
_MAX_SHARDS = 2048
_TABLE = "proposals"  # the pairs that are counted
_DEFAULTS = {
    "max_per_short": MAX_PER_SHORT,
    "min_score": MIN_SCORE,
    "reviews": (),
    "references": (),
    "general": True,
    "source": "The input",
    "title": "",
}


def digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:20]


def file_state(file: Path) -> tuple[int, int]:
    """Its size and time."""
    try:
        status = file.stat()
    except OSError:  # its reader will say why
        return 0, 0
    return status.st_size, status.st_mtime_ns


def text_bytes(documents: Sequence[Path]) -> int:
    parts = map(read_metadata, documents)
    return sum(part.row_group(group).total_byte_size for part in parts for group in range(part.num_row_groups))


def run_jobs(
    title: str, jobs: Sequence[tuple[Sequence[Path], Callable[[], object]]], cores: int, progress: Progress | None
) -> None:
    """Each job comes with its outputs, which appear whole or not at all, so one that has them all is finished."""
    pending = [job for outputs, job in jobs if not all(output.exists() for output in outputs)]
    finishing = process_map(call, pending, cores, small_results=True)
    if progress:
        progress.follow(title, finishing, jobs=len(jobs), pending=len(pending))
    else:
        list(finishing)


def run_stages(
    documents: Sequence[Path],
    folder: Path,
    *,
    cores: int = 1,
    progress: Progress | None = None,
    until: str | None = None,
    **options: Any,
) -> None:
    """Run the stages up to the rule `until`, or all. `folder` is for these documents and this code alone."""
    shards = min(max(math.ceil(text_bytes(documents) / _SHARD_BYTES), 1), _MAX_SHARDS)
    options = _DEFAULTS | options | {"shards": shards, "table": _TABLE, "threads": cores}
    made: dict[str, list[Path]] = {DOCUMENTS: list(documents)}
    history = ""
    for rule, stage in STAGES.items():
        count = shards if stage.is_sharded else 1
        for pattern in stage.outputs.values():
            made[_own(pattern)] = [folder / pattern.format(pairs=_TABLE, shard=shard) for shard in range(count)]
        history = digest(
            [history, *(_state(options[name]) for name in stage.options if name not in ("shard", "threads"))]
        )
        _forget_if_changed(
            folder / f"{rule}.settings",
            history,
            [path for pattern in stage.outputs.values() for path in made[_own(pattern)]],
        )
        jobs = []
        for shard in range(count):
            files = _files(stage, made, shard, count)
            jobs.append(
                ([files[name] for name in stage.outputs], partial(stage.run, files, options | {"shard": shard}))
            )
        run_jobs(stage.title, jobs, cores, progress)
        if rule == until:
            return


def _own(pattern: str) -> str:
    return pattern.replace("{pairs}", _TABLE)


def _files(stage: Stage, made: Mapping[str, list[Path]], shard: int, count: int) -> dict[str, Any]:
    """The inputs and outputs of one of a stage's `count` jobs."""
    files: dict[str, Any] = {}
    for name, pattern in (*stage.inputs.items(), *stage.outputs.items()):
        paths = made[_own(pattern)][shard::count] if "{shard}" in pattern else made[_own(pattern)]
        files[name] = paths if isinstance(pattern, Each) else paths[0]
    return files


def _state(option: object) -> object:
    """An option that names reviews or references changes when their files do."""
    if isinstance(option, Path):
        return option, [sha256(file.read_bytes()).digest() for file in reference_files(option)]
    return list(map(_state, option)) if isinstance(option, list | tuple) else option


def _forget_if_changed(record: Path, history: str, outputs: Sequence[Path]) -> None:
    """`history` stands for the options of this stage and of all before it."""
    if not record.exists() or record.read_text(encoding="utf-8") != history:
        for path in outputs:
            path.unlink(missing_ok=True)
        write_text(record, history)
