"""The threads, memory and time that each job asks for, within the memory that the run has."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from abbrmine.pipeline.corpora import Corpus
from abbrmine.pipeline.costs import job_cost, peak_mb, seconds
from abbrmine.pipeline.fits import Cost
from abbrmine.pipeline.machine import memory_mb
from abbrmine.pipeline.settings import Settings

MARGIN = 1.4  # over the expected peak, for another language or kind of text
RETRY = 1.5  # each attempt asks for so many times the memory and time of the one before
MACHINE_SHARE = 0.9  # the rest is for Snakemake and the system
_SNAKEMAKE_MB = 450  # on a cluster, a job runs under two Snakemake processes of its own
_SLOWER_NODE, _START_MINUTES = 3, 10  # a time limit must hold on a slow node that has yet to compile the kernels


class Job(NamedTuple):
    rule: str
    wildcards: Mapping[str, str]


def default_budget_mb() -> int:
    return int(MACHINE_SHARE * memory_mb())


@dataclass(frozen=True)
class Budget:
    settings: Settings
    corpus_named: Callable[[str], Corpus]
    total_mb: int | None  # of all jobs together on one machine; of each job on a cluster
    cores: int
    on_cluster: bool = False

    def corpus(self, job: Job) -> Corpus | None:
        return self.corpus_named(job.wildcards["corpus"]) if "corpus" in job.wildcards else None

    def cost(self, job: Job) -> Cost:
        return job_cost(*job, self.corpus(job), self.settings)

    def threads(self, job: Job, wanted: int) -> int:
        """Fewer than wanted, if their workers would not fit."""
        cost, room = self.cost(job), self.total_mb or math.inf
        fitting = (each for each in range(wanted, 1, -1) if self.with_snakemake(MARGIN * peak_mb(cost, each)) <= room)
        return next(fitting, 1) if cost.worker_mb else wanted

    def memory_mb(self, job: Job, threads: int, attempt: int = 1) -> int:
        cost, corpus = self.cost(job), self.corpus(job)
        wanted = MARGIN * peak_mb(cost, threads)
        if corpus and "shard" in job.wildcards and self.total_mb and not self.on_cluster:
            # Shards that run together map one copy of an index, which need not leave cores idle.
            together = min(self.cores, corpus.shards)
            least = wanted - MARGIN * cost.mapped_mb * (1 - 1 / together)
            wanted = min(wanted, max(least, self.total_mb // together))
        return round(min(self.with_snakemake(wanted) * RETRY ** (attempt - 1), self.total_mb or math.inf))

    def minutes(self, job: Job, threads: int, attempt: int = 1) -> int:
        return round((_START_MINUTES + _SLOWER_NODE * seconds(self.cost(job), threads) / 60) * RETRY ** (attempt - 1))

    def with_snakemake(self, megabytes: float) -> float:
        return megabytes + _SNAKEMAKE_MB * self.on_cluster
