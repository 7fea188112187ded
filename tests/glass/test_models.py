import json
import math
import random
from itertools import pairwise, product

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.workflow import rows

from abbrmine.evaluation.predictions import predict
from abbrmine.glass.alignment_model import fit, train_alignment
from abbrmine.glass.combiner import train_combiners
from abbrmine.gold.build import build_gold
from abbrmine.gold.folds import fold_of
from abbrmine.gold.labels import label_candidates
from abbrmine.pairs.alignments import best_scores, enumerate_alignments
from abbrmine.storage.schemas import EXTENDED_FEATURES, FEATURES, LABELS
from abbrmine.storage.tables import write_tables


def brute_force(short, long):
    """Section 4.2, word for word."""
    places = [[None, *(at for at, other in enumerate(long) if other.lower() == letter.lower())] for letter in short]
    vectors = set()
    for alignment in product(*places):
        matched = [at for at in alignment if at is not None]
        if len(set(matched)) == len(matched):
            initials = sum(at == 0 or long[at - 1] == " " for at in matched)
            unmatched = 1 - len({long.count(" ", 0, at) for at in matched}) / len(long.split())
            shares = initials / len(short), unmatched, 1 - len(matched) / len(short)
            vectors.add((initials, *map(math.exp, shares), sum(a > b for a, b in pairwise(matched))))
    return np.array(sorted(vectors))


def aligned(pairs, budget=10**6):
    return enumerate_alignments(*zip(*pairs, strict=True), language="ja", budget=budget)


def feature_rows(pairs, **columns):
    generator = np.random.default_rng(0)
    features = {name: generator.random(len(pairs), np.float32) for name in FEATURES.names[2:]}
    return pa.table({"short": [pair[0] for pair in pairs], "long": [pair[1] for pair in pairs], **features, **columns})


def examples():
    """Right expansions have the letters as initials, in order; wrong ones have them inside words, or backwards."""
    generator = random.Random(0)
    pairs, labels = [], []
    for _ in range(150):
        short = "".join(generator.sample("BCDFGHJK", 3))
        longs = (
            [f"{letter}aaa" for letter in short],
            [f"a{letter}aa" for letter in short],
            [f"{letter}aaa" for letter in short[::-1]],
        )
        pairs += [(short, " ".join(words)) for words in longs]
        labels += [True, False, False]
    return pairs, np.array(labels)


words = st.lists(st.text("abcA", min_size=1, max_size=3), min_size=1, max_size=4).map(" ".join)


@given(
    st.lists(st.tuples(st.text("ABCD", min_size=1, max_size=4), words), min_size=1, max_size=3),
    st.lists(st.floats(-3, 3), min_size=5, max_size=5),
)
def test_the_maximum_equals_brute_force(pairs, weights):
    alignments, expected = aligned(pairs), [brute_force(*pair) for pair in pairs]
    assert np.diff(alignments.offsets).tolist() == list(map(len, expected))
    best = [max(vectors @ weights) for vectors in expected]
    assert best_scores(alignments, np.array(weights)) == pytest.approx(best, abs=1e-4)


@pytest.mark.parametrize(
    ("short", "long", "initials"),
    [
        ("EDT", "Eastern Daylight", 2),
        ("É.U.", "etats-unis", 2),
        ("東大", "東京大学", 2),
        ("РФЙ", "Росси́йская Федера́ция", 2),
    ],
)
def test_initials_across_scripts(short, long, initials):
    assert aligned([(short, long)]).features[:, 0].max() == initials


def test_the_bounded_search_ends_and_keeps_the_plain_alignment():
    features = aligned(
        [("ABABABABABABAB", "abab baba " * 40), ("NASA", "National Aeronautics and Space Administration")], 100
    )
    assert best_scores(features, np.array([1, 0, 0, 0, -1.0]))[1] == 4
    assert best_scores(features, np.array([0, 0, 0, -1.0, -1.0])).tolist() == [-1, -1]  # no nulls and no swaps


def test_training_through_the_maximum_separates_right_from_wrong():
    pairs, labels = examples()
    alignments = aligned(pairs)
    *weights, bias = fit(alignments, labels)
    assert np.array_equal(best_scores(alignments, np.array(weights)) + bias > 0, labels)
    assert weights[0] > 0 > weights[4]


def test_folds_are_stable_and_keep_spellings_together():
    assert fold_of("US") == fold_of("U.S.") == fold_of("u. s.")
    assert [fold_of(short) for short in ("US", "EU", "NASA", "東大", "СНГ")] == [2, 1, 1, 0, 1]


def train(folder, pairs, labels, held_out):
    folds = [fold_of(short) for short, _ in pairs]
    write_tables(folder / "labels", LABELS, [feature_rows(pairs, fold=folds, label=labels)])
    train_alignment(
        folder / "labels", folder / "alignment", held_out=held_out, language="en", budget=4096, max_pairs=200, seed=0
    )
    scorer = folder / f"scorer{held_out}"
    train_combiners(
        folder / "labels", folder / "alignment", scorer, held_out=held_out, language="en", inverse_penalty=1
    )
    return json.loads(scorer.read_text())


def test_flipping_held_out_labels_changes_only_the_other_folds_models(tmp_path):
    pairs, labels = examples()
    flipped = labels ^ [fold_of(short) == 1 for short, _ in pairs]
    assert train(tmp_path, pairs, labels, 1) == train(tmp_path, pairs, flipped, 1)
    original, changed = train(tmp_path, pairs, labels, 0), train(tmp_path, pairs, flipped, 0)
    assert original["alignment_model"] != changed["alignment_model"]
    assert original["systems"]["candidate_scores"] != changed["systems"]["candidate_scores"]


def test_each_pair_is_predicted_by_the_model_that_held_it_out(tmp_path):
    pairs, labels = examples()
    for fold in range(3):
        scorer = train(tmp_path, pairs, labels, fold)
        scorer["systems"] = {"alignment": {"weights": {"lsa_cosine": 0}, "bias": fold}}
        (tmp_path / f"scorer{fold}").write_text(json.dumps(scorer))
    write_tables(tmp_path / "features", FEATURES, [feature_rows(pairs, schwartz_hearst=labels * 2.0)])
    write_tables(tmp_path / "proposals", EXTENDED_FEATURES, [])
    scorers = [tmp_path / f"scorer{fold}" for fold in range(3)]
    predict(tmp_path / "features", scorers, tmp_path / "proposals", [], tmp_path / "out", language="en")
    predictions = rows(tmp_path / "out")
    trained = [row for row in predictions if row["system"] == "alignment"]
    assert len(trained) == len(pairs)
    assert [row["score"] for row in trained] == pytest.approx(
        [1 / (1 + math.exp(-fold_of(row["short"]))) for row in trained]
    )
    assert [row["score"] for row in predictions if row["system"] == "schwartz_hearst"] == [2] * labels.sum()


def test_which_candidates_are_judged(tmp_path):
    gold = [("AB", "Able Cobra", "file"), ("AB", "Alto Bass", "file"), ("CD", "Compact Disc", "file")]
    build_gold(gold, tmp_path / "gold", tmp_path / "counts")
    build_gold([("AB", "Alto Bass", "file")], tmp_path / "cooccurring", tmp_path / "counts")
    pairs = [
        ("AB", "alto-bass"),
        ("AB", "Any Body"),
        ("AB", "Anybody"),
        ("CD", "Compact Disc"),
        ("CD", "Cold Day"),
        ("EF", "Even Flow"),
    ]
    write_tables(tmp_path / "features", FEATURES, [feature_rows(pairs)])
    label_candidates(tmp_path / "features", tmp_path / "gold", tmp_path / "cooccurring", tmp_path / "labels")
    labels = {row["long"]: row["label"] for row in rows(tmp_path / "labels")}
    assert labels == {"alto-bass": True, "Any Body": False, "Cold Day": False}
