"""What the whole DAG costs on the English corpus: against its CBOW rule, on two cores, and on a tenth of the text."""

import argparse
import json
import tempfile
from operator import itemgetter
from pathlib import Path

from common import benchmark_corpus, declared_ratios, job_costs, run_workflow

from abbrmine.readers.jsonl import read_jsonl

SHARD_RULES = ("tokenise", "find_mentions", "find_sightings", "count_shard", "import_documents")


def write_tenth(documents: str, path: Path) -> float:
    """Write every tenth document, and return how many times more text the whole has."""
    sizes = []
    with path.open("w", encoding="utf-8") as file:
        for number, (name, text) in enumerate(read_jsonl(documents)):
            sizes.append(len(text))
            if number % 10 == 0:
                file.write(json.dumps({"id": name, "text": text}) + "\n")
    return sum(sizes) / sum(sizes[::10])


def shard_memory(folder: Path) -> float:
    return max(cost["peak_mb"] for job, cost in job_costs(folder).items() if job.startswith(SHARD_RULES))


def main(data: Path, folder: Path) -> None:
    whole = benchmark_corpus(data, "en")
    tenth = whole | {"documents": str(folder / "tenth.jsonl")}
    growth = write_tenth(whole["documents"], folder / "tenth.jsonl")
    run_workflow(folder / "warm", {"en": tenth}, "--cores", "2")  # compiles the kernels
    small = run_workflow(folder / "tenth", {"en": tenth}, "--cores", "1")
    one = run_workflow(folder / "one", {"en": whole}, "--cores", "1")
    two = run_workflow(folder / "two", {"en": whole}, "--cores", "2")
    costs = job_costs(folder / "one")
    for job, cost in sorted(costs.items(), key=lambda item: -item[1]["cpu_seconds"]):
        print(f"  {job:28} {cost['cpu_seconds']:7.1f} s {cost['peak_mb']:5} MB")
    cbow = costs["train_cbow"]["cpu_seconds"]
    print(f"whole DAG: {one.cpu / cbow:.2f} × the CPU of its CBOW rule ({one.cpu:.0f} s, {cbow:.0f} s)")
    print(
        f"two cores: {one.wall / two.wall:.2f} × one ({two.wall:.0f} s, {one.wall:.0f} s elapsed; {two.cpu:.0f} s CPU)"
    )
    print(f"{growth:.1f} × the text: {one.cpu / small.cpu:.1f} × the CPU ({one.cpu:.0f} s, {small.cpu:.0f} s)")
    print(f"largest shard job: {shard_memory(folder / 'one')} MB, and {shard_memory(folder / 'tenth')} MB on the tenth")
    for run in ("tenth", "one", "two"):
        (low, least), *_, (high, most) = sorted(declared_ratios(job_costs(folder / run)).items(), key=itemgetter(1))
        print(f"declared memory against the peak ({run}): {least:.2f} in {low} to {most:.2f} in {high}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds corpora/en.jsonl.xz and gold/en.tsv")
    with tempfile.TemporaryDirectory() as scratch:
        main(parser.parse_args().data, Path(scratch))
