"""Interpreted kernels give the very bits that compiled ones do."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.kernels import comparing_kernels
from support.mining import mine

import abbrmine
from abbrmine.extractors.neural.cues import cues_for
from abbrmine.extractors.neural.extract import describe_sites
from abbrmine.extractors.neural.sites import find_sites
from abbrmine.extractors.neural.words import code_points, tables_for
from abbrmine.miner.proposals.sightings import block_sightings
from abbrmine.miner.ranker.shipped import shipped
from abbrmine.miner.ranker.trees import logits, read_trees
from abbrmine.text.blocks import make_block

CASES = (Path(__file__).parents[1] / "data/cases.jsonl").read_text("utf-8").splitlines()
TEXTS = [json.loads(line)["text"] for line in CASES]
PIECES = ["AB", "ABs", "(AB)", "(BA2)", "(ABCDEFGHIJ)", "A.B.", "EE. UU.", "Able", "baker", "abcdefghij", "5-able", "of", "the", "II", "МВД", "(Мд)", "дел", "東京", "大学", "東大", "𠮷", "é", "stands for", *"()[],.=:-\n"]  # fmt: skip
texts = st.lists(st.sampled_from(PIECES), min_size=3, max_size=30).map(" ".join).map("able baker AB {}".format)


@pytest.mark.parametrize(("method", "name"), [("extended", "neural.judging.judge"), ("svm", "xu_huang.features._describe")])  # fmt: skip
@settings(max_examples=60)
@given(text=texts | st.sampled_from(TEXTS))
def test_extracting(method, name, text):
    with comparing_kernels() as calls:
        abbrmine.extract(f"{text} (XY)", method=method)
    assert calls[f"abbrmine.extractors.{name}"]


def test_the_networks_features():
    """A difference in a feature of little weight might not show in a score."""
    text = "\n\n".join(TEXTS)
    with comparing_kernels():
        _, features = describe_sites(code_points(text), list(find_sites(text, cues_for(None))), tables_for(None))
    assert len(features) > len(TEXTS)


@settings(max_examples=40)
@given(st.lists(texts, min_size=1, max_size=3))
def test_proposing(documents):
    with comparing_kernels() as calls:
        block_sightings(make_block(documents, "und"), None)
    assert calls["abbrmine.miner.proposals.search._search"]


@pytest.mark.parametrize("documents", [TEXTS, ["nothing is defined here"]], ids=["cases", "no pairs"])
def test_mining(tmp_path, documents):
    with comparing_kernels() as calls:
        mine(tmp_path, documents)
    assert calls["abbrmine.text.counts._together"]


def test_walking_trees_with_missing_values():
    trees, generator = read_trees(shipped("final")), np.random.default_rng(0)
    values = generator.choice([0, 0.3, 0.7, 1, 5, np.inf, np.nan], (len(trees.names), 300))
    with comparing_kernels():
        assert len(set(logits(trees, dict(zip(trees.names, values, strict=True))))) > 1
