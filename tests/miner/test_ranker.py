"""The scorer of `extended`, on synthetic features."""

from functools import partial
from types import SimpleNamespace

import numpy as np
import pyarrow as pa
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier

from abbrmine.errors import InputError
from abbrmine.evaluation.predictions import predict_extended
from abbrmine.gold.folds import folds_of
from abbrmine.gold.labels import judged, numbered_proposals
from abbrmine.miner.ranker import boosting
from abbrmine.miner.ranker.shipped import HELD_OUT, shipped
from abbrmine.miner.ranker.trees import from_sklearn, joined, logits, read_trees, write_trees
from abbrmine.storage.schemas import EXTENDED_FEATURES, PROPOSAL_LABELS
from abbrmine.storage.tables import write_tables

SHORTS = [f"{a}{b}" for a in "ABCDEFGHIJKL" for b in "MNOPQRSTUVWX"]


def test_the_arrays_predict_what_scikit_learn_does(tmp_path):
    rows = np.random.default_rng(0).normal(size=(600, 3)).astype(np.float32)
    labels = rows[:, 0] * rows[:, 1] > 0.2
    rows[labels & (rows[:, 2] > 0), 2] = np.nan
    model = HistGradientBoostingClassifier(max_iter=20).fit(rows, labels)
    write_trees(tmp_path / "m.npz", from_sklearn(model, ["a", "b", "c"]))
    trees, features = read_trees(tmp_path / "m.npz"), dict(zip("abc", rows.T, strict=True))
    assert logits(trees, features) == pytest.approx(model.decision_function(rows))
    swapped = from_sklearn(model, ["c", "absent", "a"])
    assert logits(joined(trees, swapped), features) == pytest.approx(
        logits(trees, features) + logits(swapped, features)
    )


def renamed(model, names):
    return from_sklearn(SimpleNamespace(_trees=model._predictors), names)


def changed(field, change):
    def export(model, names):
        trees = from_sklearn(model, names)
        return trees._replace(**{field: change(getattr(trees, field))})

    return export


@pytest.mark.parametrize(
    "export",
    [
        renamed,
        changed("value", np.negative),
        changed("left", np.zeros_like),
        changed("feature", lambda at: np.where(at < 0, at, 9)),
    ],
    ids=["attribute", "values", "children", "features"],
)
@pytest.mark.parametrize("from_shipped", [True, False])
def test_a_scikit_learn_that_stores_trees_otherwise_is_refused(monkeypatch, export, from_shipped):
    monkeypatch.setattr(boosting, "from_sklearn", export)
    monkeypatch.setitem(boosting._ADAPTING, "max_iter", 2)
    values = np.linspace(0, 1, 200)
    examples = boosting.Examples({"a": values, "b": values, "c": values}, values > 0.5, np.zeros(200), np.ones(200))
    train = partial(boosting.adapt, read_trees(shipped("final"))) if from_shipped else partial(boosting.fit, max_iter=2)
    with pytest.raises(InputError, match=r"scikit-learn \S+ stores its trees.*pip install"):
        train(examples, seed=0)


def test_a_damaged_scorer_is_named(tmp_path):
    (tmp_path / "m.npz").write_bytes(shipped("final").read_bytes()[:500])
    with pytest.raises(InputError, match=r"m\.npz is not a scorer"):
        read_trees(tmp_path / "m.npz")


def corpus(folder, seed, flipped_fold=None):
    """Each short form has six expansions. The right one has the greatest `hint`, but in the flipped fold the least."""
    random = np.random.default_rng(seed)
    shorts, hints = np.repeat(SHORTS, 6), np.tile(np.arange(6), len(SHORTS))
    longs = [f"{short[0]}ay {short[1]}ay {hint}" for short, hint in zip(shorts, hints, strict=True)]
    columns = {"strength": random.random(len(shorts)), "hint": hints + random.normal(0, 0.2, len(shorts))}
    table = pa.table({"short": shorts, "long": longs, "leader": np.arange(len(shorts), dtype=np.int32), **columns})
    write_tables(folder / "features", table.schema.with_metadata(EXTENDED_FEATURES.metadata), [table])
    right = hints == np.where(folds_of(shorts) == flipped_fold, 0, 5)
    gold = [(short, long.lower()) for short, long, label in zip(shorts, longs, right, strict=True) if label]
    write_tables(folder / "labels", PROPOSAL_LABELS, judged(numbered_proposals(folder / "features"), gold, gold))
    return folder / "features", folder / "labels"


def out_of_fold(folder, flipped_fold, from_shipped):
    features, labels = zip(*(corpus(folder / name, seed, flipped_fold) for seed, name in enumerate("ab")), strict=True)
    outputs = {model: folder / f"{model}.npz" for model, fold in HELD_OUT.items() if fold is not None}
    boosting.train_scorers(features, labels, outputs, from_shipped=from_shipped, max_pairs=10_000, seed=0)
    return pa.concat_tables(predict_extended(features[0], list(outputs.values()))).to_pandas()


@pytest.mark.parametrize("from_shipped", [True, False])
def test_a_fold_is_held_out_in_every_corpus(tmp_path, monkeypatch, from_shipped):
    monkeypatch.setitem(boosting._FROM_NOTHING, "max_iter", 40)
    honest, flipped = (out_of_fold(tmp_path / str(fold), fold, from_shipped) for fold in (None, 1))
    changed = honest["score"] != flipped["score"]
    assert set(honest["fold"][changed]) == {0, 2}
    best = honest.loc[honest.groupby("short")["score"].idxmax(), "long"]
    assert best.str.endswith("5").mean() > 0.9


def test_a_gold_too_small_to_adapt_leaves_the_shipped_scorer_of_that_fold(tmp_path):
    features, labels = corpus(tmp_path, 0)
    write_tables(labels, PROPOSAL_LABELS, [])
    outputs = {model: tmp_path / f"{model}.npz" for model in HELD_OUT}
    boosting.train_scorers([features], [labels], outputs, from_shipped=True, max_pairs=1000, seed=0)
    values = {model: read_trees(path).value.tolist() for model, path in outputs.items()}
    assert values == {model: read_trees(shipped(model)).value.tolist() for model in HELD_OUT}
    assert len(set(map(tuple, values.values()))) == 4
    with pytest.raises(InputError, match="too small"):
        boosting.train_scorers([features], [labels], outputs, from_shipped=False, max_pairs=1000, seed=0)
