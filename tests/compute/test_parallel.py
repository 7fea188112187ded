"""The maps that use several cores, and the stages that are built on them."""

import multiprocessing
import os
import random
import signal
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from support.wikis import LATIN
from support.workflow import rows

from abbrmine.compute.parallel import process_map, thread_map
from abbrmine.errors import InputError
from abbrmine.evaluation import significance
from abbrmine.evaluation.curves import rank
from abbrmine.evaluation.predictions import predict_extended
from abbrmine.gold.build import build_gold
from abbrmine.gold.labels import label_proposals
from abbrmine.miner.dictionary import Sources, build_dictionary
from abbrmine.miner.entries import evidence
from abbrmine.miner.features.table import build_extended_features, read_proposals
from abbrmine.miner.proposals import merge
from abbrmine.miner.ranker.shipped import shipped
from abbrmine.pipeline import stages
from abbrmine.pipeline.jobs import Jobs
from abbrmine.storage import partitions
from abbrmine.storage.schemas import DOCUMENTS, PREDICTIONS
from abbrmine.storage.tables import from_rows, write_tables

forks = pytest.mark.skipif(sys.platform != "linux", reason="threads stand in for processes")
both_maps = pytest.mark.parametrize("parallel_map", [thread_map, process_map])


@both_maps
def test_results_keep_their_order_when_a_later_item_finishes_first(parallel_map):
    third_started = multiprocessing.Event()

    def work(item):
        if item == 2:
            third_started.set()
        return item if item or third_started.wait(60) else None

    assert list(parallel_map(work, range(20), 2)) == list(range(20))


@both_maps
def test_workers_do_not_run_far_ahead(parallel_map, tmp_path):
    for taken, _ in enumerate(parallel_map(lambda item: (tmp_path / str(item)).touch(), range(200), 2)):
        assert len(list(tmp_path.iterdir())) <= taken + 4


@both_maps
def test_an_error_reaches_the_caller_and_ends_the_workers(parallel_map):
    others = set(multiprocessing.active_children())
    with pytest.raises(ZeroDivisionError):
        list(parallel_map(lambda item: 1 / (item - 5), range(20), 3))
    assert set(multiprocessing.active_children()) <= others


@forks
def test_a_killed_worker_is_an_error():
    with pytest.raises(InputError, match="a worker was killed"):
        list(process_map(lambda item: item == 3 and os.kill(os.getpid(), signal.SIGKILL), range(8), 2))


@forks
@pytest.mark.parametrize(("items", "workers", "forked"), [(1, 16, 0), (5, 1, 0), (2, 16, 2), (9, 3, 3)])
def test_no_more_workers_start_than_can_be_used(items, workers, forked):
    assert len(set(process_map(lambda _: os.getpid(), range(items), workers)) - {os.getpid()}) == forked


def run_stages(corpus, folder, threads):
    """Return the rows of each table that the stages write."""
    whole = corpus.sources
    merge.merge_sightings(corpus.sightings, folder / "proposals", max_per_short=150, threads=threads)
    made = Sources(whole.documents, whole.tokens, folder / "proposals", whole.counts, folder / "features")
    build_extended_features(made.proposals, made.counts, made.features, language="en", threads=threads)
    label_proposals(made.features, corpus.gold, corpus.gold, folder / "labels", threads=threads)
    scorers = [shipped(f"fold{fold}") for fold in range(3)]
    write_tables(folder / "predictions", PREDICTIONS, predict_extended(made.features, scorers, threads=threads))
    build_dictionary(made, folder / "dictionary", folder / "undefined", language="en", min_score=0.3, threads=threads)
    return {path.name: rows(path) for path in folder.iterdir()}


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    generator = random.Random(0)
    longs = [" ".join(generator.sample(LATIN, 3)).title() for _ in range(30)]
    pairs = [("".join(word[0] for word in long.split()), long) for long in longs]
    texts = [
        " ".join(f"The {long} ({short}) met." for short, long in generator.sample(pairs, 3))
        + f" Nobody asked XQ{generator.choice('JKWXYZ')}{generator.choice('JKWXYZ')}."
        for _ in range(60)
    ]
    write_tables(tmp_path / "documents", DOCUMENTS, [from_rows([(text[:20], text) for text in texts], DOCUMENTS)])
    build_gold([(*pair, "file") for pair in pairs], tmp_path / "gold", tmp_path / "filtered")
    monkeypatch.setattr(stages, "_SHARD_BYTES", 3000)
    sources = stages.run_stages([tmp_path / "documents"], tmp_path, Jobs(1, quiet=True), language="en")
    return SimpleNamespace(sources=sources, sightings=sorted(tmp_path.glob("sightings/*")), gold=tmp_path / "gold")


def test_the_stages_depend_on_neither_threads_nor_batches(corpus, tmp_path, monkeypatch):
    whole = run_stages(corpus, tmp_path / "whole", 1)
    monkeypatch.setattr(partitions, "PARTITION_ROWS", 400)
    monkeypatch.setattr(merge, "BATCH_ROWS", 8)
    monkeypatch.setattr(evidence, "_BATCH_PLACES", 7)
    one, three = (run_stages(corpus, tmp_path / str(threads), threads) for threads in (1, 3))
    sizes = [len(pairs) for pairs, _ in read_proposals(tmp_path / "3/proposals", corpus.sources.counts)]
    assert len(sizes) > 6
    assert 0 in sizes  # a batch that has no features
    assert len(corpus.sightings) > 3
    assert all(whole.values())
    assert three == one
    for row in (*whole["features"], *three["features"]):
        del row["leader"]  # it counts from the start of its batch
    assert three == whole


def test_resampling_depends_on_neither_threads_nor_batches(monkeypatch):
    generator = np.random.default_rng(0)
    one, other = (rank(generator.random(200), generator.random(200) < 0.3, np.arange(200) // 4) for _ in range(2))

    def measure(threads):
        options = {"samples": 100, "seed": 0, "threads": threads}
        return significance.interval(one, np.full(50, 4), **options), significance.p_value(
            one, other, shorts=50, **options
        )

    whole = measure(1)
    monkeypatch.setattr(significance, "_BATCH_NUMBERS", 300)
    assert measure(3) == whole
