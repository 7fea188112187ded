"""Project whole Wikipedias: the workflow's own jobs, with their fitted costs, on a simulated machine."""

import heapq
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tabulate import tabulate

from abbrmine.pipeline.budget import MACHINE_SHARE, Budget, Job
from abbrmine.pipeline.bundle import snakemake_command
from abbrmine.pipeline.corpora import DUMP_GIGABYTES, find_corpora
from abbrmine.pipeline.costs import peak_mb, seconds
from abbrmine.pipeline.preflight import disk_needed_mb
from abbrmine.pipeline.settings import load_settings

CORES = 16
DEAREST = 5
SETTINGS = load_settings({})
BUDGET = Budget(SETTINGS, find_corpora(SETTINGS).__getitem__, None, CORES)

_JOB = re.compile(r"^ *(?:local)?rule (\w+):\n((?: +\w+: .*\n)+)", re.MULTILINE)
_FIELD = re.compile(r" +(\w+): (.*)")


class Planned(NamedTuple):
    job: Job
    inputs: frozenset[str]
    outputs: list[str]
    threads: int
    declared_mb: int

    @property
    def seconds(self) -> float:
        return seconds(BUDGET.cost(self.job), self.threads)

    @property
    def peak_mb(self) -> float:
        return peak_mb(BUDGET.cost(self.job), self.threads)


def plan(languages: Sequence[str], budget_mb: int) -> list[Planned]:
    """From a dry run."""
    options = ["--dry-run", "--cores", str(CORES), "--resources", f"mem_mb={budget_mb}"]
    with tempfile.TemporaryDirectory() as folder:
        command = snakemake_command([*options, "--directory", folder, "--config", f"languages={','.join(languages)}"])
        output = subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout
    return [_planned(rule, dict(_FIELD.findall(body))) for rule, body in _JOB.findall(output) if rule != "all"]


def _planned(rule: str, fields: dict[str, str]) -> Planned:
    wildcards, resources = (
        dict(re.findall(r"(\w+)=(\w+)", fields.get(name, ""))) for name in ("wildcards", "resources")
    )
    inputs, outputs = (re.findall(r"[^ ,]+", fields.get(name, "")) for name in ("input", "output"))
    threads = int(fields.get("threads", 1))
    return Planned(Job(rule, wildcards), frozenset(inputs), outputs, threads, int(resources["mem_mb"]))


def simulate(jobs: Sequence[Planned], budget_mb: int) -> tuple[float, float]:
    """Return the minutes, and the share of the cores that jobs hold. Whenever one ends, all start that then fit."""
    waiting, made = sorted(jobs, key=lambda each: -each.threads), set[str]()
    running: list[tuple[float, int, Planned]] = []
    now, cores, memory = 0.0, CORES, budget_mb
    while waiting or running:
        for job in list(waiting):
            if job.threads <= cores and job.declared_mb <= memory and job.inputs <= made:
                waiting.remove(job)
                heapq.heappush(running, (now + job.seconds, len(waiting), job))
                cores, memory = cores - job.threads, memory - job.declared_mb
        now, _, job = heapq.heappop(running)
        cores, memory = cores + job.threads, memory + job.declared_mb
        made.update(job.outputs)
    return now / 60, sum(job.seconds * job.threads for job in jobs) / (now * CORES)


def run_row(name: str, languages: Sequence[str], gigabytes: int = 32) -> list[str]:
    budget_mb = int(MACHINE_SHARE * 1000 * gigabytes)
    jobs = plan(languages, budget_mb)
    minutes, busy = simulate(jobs, budget_mb)
    sizes = max(job.peak_mb for job in jobs) / 1000, disk_needed_mb([job.job for job in jobs], BUDGET) / 1000
    download = sum(map(DUMP_GIGABYTES.__getitem__, languages))
    return [name, f"{minutes:.0f}", f"{busy:.0%}", f"{sizes[0]:.1f}", f"{download:.0f}", f"{sizes[1]:.0f}"]


def rule_rows() -> list[list[str]]:
    jobs, minutes = plan(["en"], int(MACHINE_SHARE * 32_000)), Counter[str]()
    for job in jobs:
        minutes[job.job.rule] += sum(BUDGET.cost(job.job)[:2]) / 60  # serial and parallel
    rows = []
    for rule, total in minutes.most_common(DEAREST):
        own = [job for job in jobs if job.job.rule == rule]
        rows.append([rule, f"{total:.0f}", f"{len(own)} × {own[0].threads}", f"{own[0].peak_mb / 1000:.1f}"])
    return rows


if __name__ == "__main__":
    runs = [run_row(language, [language]) for language in SETTINGS.languages]
    runs += [run_row("all seven", SETTINGS.languages), run_row("en, in 16 GB", ["en"], 16)]
    headers = ["Run", "Minutes", "Cores held", "Largest job, GB", "Download, GB", "Results and scratch, GB"]
    print(tabulate(runs, headers, "github"), end="\n\n")
    print(tabulate(rule_rows(), ["Rule, for English", "CPU minutes", "Jobs × threads", "GB for a job"], "github"))
