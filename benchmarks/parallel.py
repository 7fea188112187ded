"""How much of each rule's CPU time its workers take, on the files of a finished run. projection.py uses the figures."""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from abbrmine.compute.parallel import stopping_workers
from abbrmine.evaluation.evaluate import evaluate
from abbrmine.evaluation.predictions import predict
from abbrmine.gold.labels import label_proposals
from abbrmine.miner.entries.scoring import score_entries
from abbrmine.miner.features.table import build_extended_features
from abbrmine.miner.proposals.merge import merge_sightings
from abbrmine.pipeline.settings import load_settings
from abbrmine.senses.assign import assign_senses


def rules(run: Path, out: Path, language: str) -> dict[str, Callable[..., None]]:
    def shards(folder: str) -> list[Path]:
        return sorted((run / folder).glob("*.parquet"), key=lambda path: int(path.stem))

    def folds(name: str) -> list[Path]:
        return sorted(run.glob(f"models/fold*/{name}"))

    settings = load_settings({})
    proposals, counts = run / "proposals.parquet", run / "counts/proposals.npz"
    features, cooccurring = run / "extended/features.parquet", run / "gold/cooccurring.parquet"
    embeddings = {"vocabulary": run / "vocabulary.parquet"} | {
        name: run / f"embeddings/{name}.npy" for name in ("cbow", "lsa")
    }
    scored = run / "features.parquet", folds("scorer.json"), features, folds("extended.npz")
    judged = run / "predictions.parquet", [run / "labels.parquet", run / "extended/labels.parquet"], cooccurring
    sources = shards("documents"), shards("tokens"), proposals, counts, features
    one, two = out / "one", out / "two"
    return {
        "merge_sightings": partial(
            merge_sightings, shards("extended/sightings"), one, max_per_short=settings.extended.max_per_short
        ),
        "build_extended_features": partial(
            build_extended_features, proposals, counts, one, language=language, **embeddings
        ),
        "label_proposals": partial(label_proposals, features, run / "gold.parquet", cooccurring, one),
        "predict": partial(predict, *scored, one, language=language),
        "evaluate": partial(
            evaluate, *judged, one, two, corpus=run.name, samples=settings.evaluation.samples, seed=settings.seed
        ),
        "assign_senses": partial(
            assign_senses,
            run / "extended/entries.parquet",
            shards("senses/uses"),
            shards("senses/terms"),
            one,
            two,
            out / "three",
        ),
        "score_entries": partial(
            score_entries,
            *(*sources, one),
            language=language,
            min_score=settings.dictionary.min_score,
            scorer=run / "models/final/extended.npz",
        ),
    }


def seconds(rule: Callable[..., None], threads: int) -> tuple[float, float, float]:
    """CPU time of the main thread, CPU time of the workers, and elapsed time."""

    def clocks() -> tuple[float, float, float]:
        return time.thread_time(), sum(os.times()[:4]), time.monotonic()

    before = clocks()
    with stopping_workers():  # their time, their start included, counts once they have ended
        rule(threads=threads)
    main, total, elapsed = (after - start for start, after in zip(before, clocks(), strict=True))
    return main, total - main, elapsed


def main(run: Path, out: Path, language: str) -> None:
    for name, rule in rules(run, out, language).items():
        rule()  # loads the kernels, which is part of a job's start
        alone, _, slow = seconds(rule, 1)
        serial, parallel, fast = seconds(rule, 2)
        print(
            f"{name:24} one thread: {alone:5.2f} s; two: {serial:.2f} s serial, {parallel:5.2f} s parallel "
            f"({parallel / (serial + parallel):.0%}), {slow / fast:.2f} × as fast"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path, help="a corpus's results, such as results/en")
    parser.add_argument("--lang", default="en")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(arguments.run, Path(scratch), arguments.lang)
