"""Refusing a run that the machine cannot hold, before its first job."""

import logging
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from abbrmine.errors import InputError
from abbrmine.pipeline.budget import Budget, Job
from abbrmine.pipeline.costs import LOWERED_BY, is_measured
from abbrmine.pipeline.machine import existing, free_mb
from abbrmine.pipeline.settings import Settings

logger = logging.getLogger(__name__)
RESULTS = Path("results")
_LOWEST = Settings.model_validate(
    {"vocabulary": {"max_words": 1}, "alignment": {"max_pairs": 100}, "extended": {"max_pairs": 1000}}
)


def check_run(jobs: Sequence[Job], budget: Budget, *, replaced_mb: float = 0, disk_mb: int | None = None) -> None:
    """`replaced_mb` of earlier outputs will be freed. `disk_mb` stands in for the free space.

    The size of a folder of documents says little about its text, so a shortage that rests on one is only a warning.
    """
    measured = [job for job in jobs if is_measured(*job)]
    known = [job for job in measured if not (corpus := budget.corpus(job)) or corpus.kind != "documents"]
    if faults := list(_shortages(known, budget, replaced_mb, disk_mb)):
        raise InputError("\n".join(faults))
    for doubt in _shortages(measured, budget, replaced_mb, disk_mb):
        logger.warning("abbrmine: if the files are mostly text, %s", doubt)


def _shortages(jobs: Sequence[Job], budget: Budget, replaced_mb: float, disk_mb: int | None) -> Iterator[str]:
    if fault := memory_shortage(jobs, budget):
        yield fault
    yield from _disk_shortages(jobs, budget, replaced_mb, disk_mb)


def memory_shortage(jobs: Sequence[Job], budget: Budget) -> str | None:
    """Name the largest of the jobs that do not fit even with one thread."""
    needs = [(budget.with_snakemake(budget.cost(job).memory_mb), job) for job in jobs]
    over = [(need, job) for need, job in needs if budget.total_mb and need > budget.total_mb]
    if not over or not budget.total_mb:
        return None
    need, job = max(over, key=lambda each: each[0])
    others = sorted({other.rule for _, other in over} - {job.rule})
    least = budget.with_snakemake(replace(budget, settings=_LOWEST).cost(job).memory_mb)
    remedy = f"Lower {LOWERED_BY[job.rule]}, or" if least <= budget.total_mb else "No setting lowers it enough, so"
    about = f" for {job.wildcards['corpus']}" if "corpus" in job.wildcards else ""
    return (
        f"the rule {job.rule}{about} needs about {_gigabytes(need)} of memory, and the run has "
        f"{_gigabytes(budget.total_mb)}. {remedy} give the run more with `--resources mem_mb={math.ceil(need)}`."
        + (f" Too large as well: {', '.join(others)}." if others else "")
    )


def disk_needed_mb(jobs: Sequence[Job], budget: Budget) -> float:
    """All outputs, and each corpus's largest scratch files, since the corpora run side by side."""
    scratch: dict[str | None, float] = {}
    for job in jobs:
        corpus = job.wildcards.get("corpus")
        scratch[corpus] = max(scratch.get(corpus, 0), budget.cost(job).scratch_mb)
    return sum(budget.cost(job).disk_mb for job in jobs) + sum(scratch.values())


def _disk_shortages(jobs: Sequence[Job], budget: Budget, replaced_mb: float, disk_mb: int | None) -> Iterator[str]:
    fetched = [budget.corpus(job) for job in jobs if job.rule == "download_wikipedia"]
    downloads, absent = Path(budget.settings.download.folder), sum(each.absent_mb for each in fetched if each)
    results = max(disk_needed_mb(jobs, budget) - replaced_mb, 0)
    if existing(downloads).stat().st_dev == existing(RESULTS).stat().st_dev:
        needs = [(RESULTS, results + absent)]
    else:
        needs = [(RESULTS, results), (downloads, absent)]
    for folder, need in needs:
        if need > (free := free_mb(folder) if disk_mb is None else disk_mb):
            yield (
                f"the run needs about {_gigabytes(need)} on the disk of {folder.absolute()}, which has "
                f"{_gigabytes(free)} free. Free some, run fewer languages at a time, or move download.folder or "
                f"--directory to another disk. To try anyway, add `--resources disk_mb={math.ceil(need)}`."
            )


def _gigabytes(megabytes: float) -> str:
    return f"{megabytes / 1000:,.1f} GB" if megabytes >= 1000 else f"{megabytes:.0f} MB"
