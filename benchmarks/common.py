"""What the benchmarks share. DATA is a folder laid out as docs/results.md describes."""

import json
import re
import resource
import subprocess
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

from abbrmine.pipeline.bundle import snakemake_command


class Cost(NamedTuple):
    cpu: float
    wall: float


def cpu_seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The least CPU time of some runs."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def command_cost(command: Sequence[str | Path]) -> Cost:
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(done.stderr[-3000:])
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return Cost(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, time.monotonic() - start)


def memory_mb(field: str = "VmHWM") -> float:
    """This process's peak (VmHWM) or present (VmRSS) memory. Linux only."""
    return (
        next(int(line.split()[1]) for line in Path("/proc/self/status").read_text().splitlines() if field in line) / 1e3
    )


def isolated(function: Callable[..., Any], *arguments: Any) -> Any:
    """Call `function` in a new process, so that its memory is its own."""
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def run_workflow(folder: Path, corpora: dict[str, Any], *arguments: str) -> Cost:
    folder.mkdir(parents=True, exist_ok=True)
    config = folder.resolve() / "benchmark.json"
    config.write_text(json.dumps({"languages": [], "corpora": corpora}))
    return command_cost(snakemake_command(["--configfile", str(config), "--directory", str(config.parent), *arguments]))


def benchmark_corpus(data: Path, language: str) -> dict[str, str]:
    data = data.resolve()
    return {
        "language": language,
        "documents": f"{data}/corpora/{language}.jsonl.xz",
        "gold": f"{data}/gold/{language}.tsv",
    }


def job_costs(folder: Path) -> dict[str, dict[str, float]]:
    """Each finished job's CPU time and peak memory, from the last line of its log."""
    lines = {log.stem: log.read_text().splitlines()[-1] for log in sorted(folder.glob("results/**/logs/*.log"))}
    return {job: json.loads(line.partition(" cost ")[2]) for job, line in lines.items()}


def by_rule(costs: dict[str, dict[str, float]]) -> dict[str, list[dict[str, float]]]:
    """The rules that count stand once for each kind of pairs."""
    rules: dict[str, list[dict[str, float]]] = {}
    for job, cost in costs.items():
        rules.setdefault(re.sub(r"\.(\d+|fold\d|final)$", "", job), []).append(cost)
    return rules


def declared_ratios(costs: dict[str, dict[str, float]]) -> dict[str, float]:
    """The memory that each rule asked for, against its peak."""
    return {rule: min(job["declared_mb"] / job["peak_mb"] for job in jobs) for rule, jobs in by_rule(costs).items()}
