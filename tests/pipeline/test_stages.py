"""The stages that need no gold."""

import random

import pytest
from support.wikis import LATIN
from support.workflow import rows

from abbrmine.evaluation.predictions import predict_extended
from abbrmine.gold.build import build_gold
from abbrmine.gold.labels import label_proposals
from abbrmine.miner.entries import evidence
from abbrmine.miner.features.table import read_proposals
from abbrmine.miner.proposals import merge
from abbrmine.miner.ranker.shipped import shipped
from abbrmine.pipeline import local, stages
from abbrmine.storage import partitions
from abbrmine.storage.schemas import DOCUMENTS, PREDICTIONS
from abbrmine.storage.tables import from_rows, write_tables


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
    monkeypatch.setattr(local, "_SHARD_BYTES", 3000)
    return tmp_path


def run_stages(corpus, name, threads):
    """Return the rows of each table that the stages write."""
    folder = corpus / name
    local.run_stages([corpus / "documents"], folder, cores=threads, language="en", min_score=0.3)
    features, scorers = folder / stages.FEATURES, [shipped(f"fold{fold}") for fold in range(3)]
    label_proposals(features, corpus / "gold", corpus / "gold", folder / "labels.parquet", threads=threads)
    write_tables(folder / "predictions.parquet", PREDICTIONS, predict_extended(features, scorers, threads=threads))
    return {str(path.relative_to(folder)): rows(path) for path in folder.rglob("*.parquet")}


def test_the_stages_depend_on_neither_threads_nor_batches(corpus, monkeypatch):
    whole = run_stages(corpus, "whole", 1)
    monkeypatch.setattr(partitions, "PARTITION_ROWS", 400)
    monkeypatch.setattr(merge, "BATCH_ROWS", 8)
    monkeypatch.setattr(evidence, "_BATCH_PLACES", 7)
    one, two = (run_stages(corpus, str(threads), threads) for threads in (1, 2))
    sizes = [len(pairs) for pairs, _ in read_proposals(corpus / "2" / stages.PROPOSALS, corpus / "2" / stages.COUNTS)]
    assert len(sizes) > 6
    assert 0 in sizes  # a batch that has no features
    assert "senses/uses/3.parquet" in whole
    assert all(whole.values())
    assert two == one
    for row in (*whole[stages.FEATURES], *two[stages.FEATURES]):
        del row["leader"]  # it counts from the start of its batch
    assert two == whole
