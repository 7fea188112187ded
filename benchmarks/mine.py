"""`abbrmine mine` on the English corpus: its cost beside pyab3p's, its growth, and its area without English gold."""

import argparse
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import psutil
from common import command_cost, cpu_seconds

from abbrmine.cli.mine import run_mine
from abbrmine.evaluation.curves import area, rank
from abbrmine.extractors.neural.network import generator_network
from abbrmine.gold.build import read_gold
from abbrmine.gold.labels import judged
from abbrmine.miner import MIN_SCORE
from abbrmine.miner.entries import plain_definitions, scoring
from abbrmine.miner.ranker.boosting import fit, training_examples
from abbrmine.miner.ranker.trees import write_trees
from abbrmine.pipeline.stages import STAGES, Stage
from abbrmine.readers.jsonl import read_jsonl
from abbrmine.storage.schemas import DICTIONARY
from abbrmine.storage.tables import read_table
from abbrmine.training.rebuild import LANGUAGES
from abbrmine.training.scorer import fit_trust, free_examples, trust_examples
from workflow import write_tenth


def mine(corpus: Path, out: Path, *options: str) -> list[str | Path]:
    return [sys.executable, "-m", "abbrmine", "mine", corpus, "--out", out, "--quiet", *options]


def peak_megabytes(command: list[str | Path]) -> float:
    """Of the command and its workers together, sampled ten times a second."""
    peak = 0
    with psutil.Popen(command) as process:
        while process.poll() is None:
            try:
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
            except psutil.NoSuchProcess:
                continue
            time.sleep(0.1)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return peak / 1e6


def cost(corpus: Path, folder: Path) -> None:
    from pyab3p import Ab3p

    growth = write_tenth(str(corpus), folder / "tenth.jsonl")
    command_cost(mine(folder / "tenth.jsonl", folder / "warm"))  # compiles the kernels
    small = command_cost(mine(folder / "tenth.jsonl", folder / "tenth", "--cores", "2"))
    peer, texts = Ab3p(), [text for _, text in read_jsonl(corpus)]
    theirs = cpu_seconds(lambda: [peer.get_abbrs(text) for text in texts])
    one, two = (command_cost(mine(corpus, folder / f"on{cores}", "--cores", str(cores))) for cores in (1, 2))
    print(f"on one core: {one.cpu / theirs:.1f} × pyab3p's CPU ({one.cpu:.0f} s, {theirs:.0f} s)")
    print(f"on two: {two.cpu / theirs:.1f} × its CPU ({two.cpu:.0f} s)")
    print(f"two cores: {one.wall / two.wall:.2f} × one ({two.wall:.0f} s, {one.wall:.0f} s elapsed)")
    print(f"serial share: {2 * two.wall / two.cpu - 1:.0%} of the two cores' work ran with the other idle")
    print(f"{growth:.1f} × the text: {two.cpu / small.cpu:.1f} × the CPU, {two.wall / small.wall:.1f} × the time")
    print(f"memory of all processes: {peak_megabytes(mine(corpus, folder / 'memory')):.0f} MB")


def senses_cost(corpus: Path, out: Path) -> None:
    """Within one run on one core. The making of both lists counts towards senses."""
    run, seconds = Stage.run, defaultdict(float)

    def timed(stage: Stage, *arguments: Any) -> None:
        seconds[stage.function] += cpu_seconds(lambda: run(stage, *arguments))

    with patch.object(Stage, "run", timed):
        whole = cpu_seconds(lambda: run_mine([str(corpus)], out, min_score=MIN_SCORE, cores=1, quiet=True))
    senses = sum(
        seconds[STAGES[rule].function] for rule in ("index_entries", "find_uses", "assign_senses", "build_dictionary")
    )
    print(f"with senses: {whole / (whole - senses):.2f} × the CPU without ({whole:.0f} s, of which {senses:.0f} s)")


def accuracy(data: Path, results: Path, corpus: Path, folder: Path) -> None:
    """The ranker and the confidence are trained again with no English gold, verdicts or abstracts."""
    others = [language for language in LANGUAGES if language != "en"]
    scorer = fit(training_examples([free_examples(data, results, language) for language in others], None), 0)
    write_trees(folder / "final.npz", scorer)
    write_trees(folder / "trust.npz", fit_trust(trust_examples(data, results, scorer, others)))
    # One core, since workers would not see the patches. The extractor's usual weights have seen English gold.
    with (
        patch.object(scoring, "shipped", lambda model: folder / f"{model}.npz"),
        patch.object(plain_definitions, "shipped_network", generator_network),
    ):
        run_mine([str(corpus)], folder / "unseen", min_score=MIN_SCORE, cores=1, quiet=True)
    gold, targets = (read_gold(results / "en" / name) for name in ("gold.parquet", "gold/cooccurring.parquet"))
    entries = read_table(folder / "unseen" / "dictionary.parquet", DICTIONARY)
    [rows] = judged([entries], gold, targets)
    ranking = rank(rows["score"].to_numpy(), rows["label"].to_numpy(), np.zeros(len(rows)))
    reached = f"recall {ranking.labels.sum() / len(targets):.2f}, {len(entries):,} entries"
    print(f"area with no English gold: {area(ranking, len(targets)):.3f} ({reached})")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds corpora/ and gold/")
    parser.add_argument("results", type=Path, help="the results folder of accuracy.py")
    parser.add_argument("--only", choices=("accuracy", "cost"))
    parser.add_argument("--out", type=Path, help="keep the glossaries and models here")
    options = parser.parse_args()
    english = options.data / "corpora" / "en.jsonl.xz"
    with tempfile.TemporaryDirectory() as scratch:
        if options.only != "cost":
            accuracy(options.data, options.results, english, options.out or Path(scratch))
        if options.only != "accuracy":
            cost(english, options.out or Path(scratch))
            senses_cost(english, (options.out or Path(scratch)) / "senses")
