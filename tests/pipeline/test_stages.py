"""The stages that need no gold."""

import random
from types import SimpleNamespace

import pytest
from support.wikis import LATIN
from support.workflow import rows

from abbrmine.evaluation.predictions import predict_extended
from abbrmine.gold.build import build_gold
from abbrmine.gold.labels import label_proposals
from abbrmine.miner.dictionary import Sources, build_dictionary
from abbrmine.miner.entries import evidence
from abbrmine.miner.features.table import build_extended_features, read_proposals
from abbrmine.miner.proposals import merge
from abbrmine.miner.ranker.shipped import shipped
from abbrmine.pipeline import local, stages
from abbrmine.storage import partitions
from abbrmine.storage.schemas import DOCUMENTS, PREDICTIONS
from abbrmine.storage.tables import from_rows, write_tables


def run_stages(corpus, folder, threads):
    """Return the rows of each table that the stages write."""
    whole = corpus.sources
    merge.merge_sightings(corpus.sightings, folder / "proposals", max_per_short=150, threads=threads)
    made = Sources(whole.documents, whole.tokens, folder / "proposals", whole.counts, folder / "features")
    build_extended_features(made.proposals, made.counts, made.features, language="en", threads=threads)
    label_proposals(made.features, corpus.gold, corpus.gold, folder / "labels", threads=threads)
    scorers = [shipped(f"fold{fold}") for fold in range(3)]
    write_tables(folder / "predictions", PREDICTIONS, predict_extended(made.features, scorers, threads=threads))
    build_dictionary(*made, folder / "dictionary", folder / "undefined", language="en", min_score=0.3, threads=threads)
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
    monkeypatch.setattr(local, "_SHARD_BYTES", 3000)
    local.run_stages([tmp_path / "documents"], tmp_path, until="build_extended_features", language="en")
    tokens = sorted(tmp_path.glob("tokens/*"))
    sources = Sources(
        [tmp_path / "documents"],
        tokens,
        *(tmp_path / name for name in (stages.PROPOSALS, stages.COUNTS, stages.FEATURES)),
    )
    return SimpleNamespace(
        sources=sources, sightings=sorted(tmp_path.glob("extended/sightings/*")), gold=tmp_path / "gold"
    )


def test_the_stages_depend_on_neither_threads_nor_batches(corpus, tmp_path, monkeypatch):
    whole = run_stages(corpus, tmp_path / "whole", 1)
    monkeypatch.setattr(partitions, "PARTITION_ROWS", 400)
    monkeypatch.setattr(merge, "BATCH_ROWS", 8)
    monkeypatch.setattr(evidence, "_BATCH_PLACES", 7)
    one, two = (run_stages(corpus, tmp_path / str(threads), threads) for threads in (1, 2))
    sizes = [len(pairs) for pairs, _ in read_proposals(tmp_path / "2/proposals", corpus.sources.counts)]
    assert len(sizes) > 6
    assert 0 in sizes  # a batch that has no features
    assert len(corpus.sightings) > 3
    assert all(whole.values())
    assert two == one
    for row in (*whole["features"], *two["features"]):
        del row["leader"]  # it counts from the start of its batch
    assert two == whole
