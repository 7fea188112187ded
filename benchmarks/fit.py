"""Write the measurements that size the workflow's jobs, from finished rehearsals: python -m benchmarks.fit FOLDER..."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

from tabulate import tabulate

from abbrmine.pipeline.fits import MEASUREMENTS, Cost, exponent, measurements
from abbrmine.storage.files import write_text
from benchmarks.common import by_rule, job_costs
from benchmarks.rehearsal.checks import gigabytes_of
from benchmarks.rehearsal.generate import read_manifest

Logged = dict[str, float]

_SHOWN_SECONDS = 20


def rule_cost(jobs: Sequence[Logged]) -> Cost:
    def total(name: str) -> float:
        return sum(job[name] for job in jobs)

    largest = max(jobs, key=lambda job: job["peak_mb"])
    return Cost(
        serial_seconds=total("serial_seconds"),
        parallel_seconds=max(total("cpu_seconds") - total("serial_seconds"), 0),
        memory_mb=largest["peak_mb"] - largest["worker_mb"] * (largest["threads"] - 1),
        mapped_mb=largest["peak_mb"] - largest["private_mb"],
        worker_mb=largest["worker_mb"],
        disk_mb=total("disk_mb"),
        scratch_mb=max(job["scratch_mb"] for job in jobs),
    )


def rows(folder: Path) -> Iterator[tuple[str, float, Cost]]:
    for rule, jobs in by_rule(job_costs(folder)).items():
        yield rule, gigabytes_of(read_manifest(folder).share), rule_cost(jobs)


def growth() -> Iterator[tuple[str, float, float, float]]:
    for rule, by_size in measurements().items():
        times = [cost.serial_seconds + cost.parallel_seconds for cost in by_size.values()]
        if times[-1] >= _SHOWN_SECONDS:
            memories = [cost.memory_mb for cost in by_size.values()]
            yield rule, times[-1], exponent(list(by_size), times), exponent(list(by_size), memories)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="the three largest must differ by a constant factor")
    lines = [["rule", "gigabytes", *Cost._fields]]
    for rule, gigabytes, cost in sorted(row for folder in parser.parse_args().folders for row in rows(folder)):
        lines.append([rule, f"{gigabytes:g}", *(f"{round(value, 1):g}" for value in cost)])
    write_text(MEASUREMENTS, "".join("\t".join(line) + "\n" for line in lines))
    print(tabulate(growth(), ["Rule", "CPU seconds", "Exponent of time", "Of memory"], "github", floatfmt=".2f"))
