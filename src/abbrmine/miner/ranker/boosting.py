"""Training the `extended` scorer on the gold of one corpus or of several, from nothing or from a shipped scorer."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from abbrmine.compute.jit import Array
from abbrmine.errors import InputError
from abbrmine.gold.labels import MIN_PER_CLASS
from abbrmine.miner.features.table import as_arrays
from abbrmine.miner.ranker.shipped import HELD_OUT, shipped
from abbrmine.miner.ranker.trees import (
    Trees,
    from_sklearn,
    joined,
    logits,
    matrix,
    probabilities,
    read_trees,
    write_trees,
)
from abbrmine.storage.files import StrPath
from abbrmine.storage.schemas import EXTENDED_FEATURES, PROPOSAL_LABELS
from abbrmine.storage.tables import read_batches, read_table

_WEAK, _WEAK_KEPT = 0.5, 0.2  # most wrong proposals have less strength than this, and a share of them stands for all
_BALANCE = 0.25  # a corpus with n right pairs weighs each by n ** -_BALANCE, so that small golds are heard
_SHARED = {"max_features": 0.2, "early_stopping": False}
_FROM_NOTHING = {"max_iter": 500, "learning_rate": 0.03, "max_leaf_nodes": 24, "l2_regularization": 20}
_ADAPTING = {"max_iter": 150, "learning_rate": 0.04, "max_leaf_nodes": 24, "l2_regularization": 50}
_QUANTILES = np.sin(np.linspace(0, np.pi / 2, 120)) ** 2  # closer together in the tails, where the right pairs are
_MIN_TO_ADAPT = 50  # right pairs
_CHECKED_ROWS = 1000


class Examples(NamedTuple):
    features: dict[str, Array]
    labels: Array
    folds: Array
    weights: Array

    def where(self, rows: Array) -> "Examples":
        return Examples({name: each[rows] for name, each in self.features.items()}, *(each[rows] for each in self[1:]))


def read_examples(features: StrPath, labels: StrPath, *, max_pairs: int, seed: int) -> Examples:
    """A row's chance of being drawn depends on its own label and on no other, so nothing leaks between folds."""
    judged = read_table(labels, PROPOSAL_LABELS, ["row", "fold", "label"])
    rows, folds, right = (judged[name].to_numpy() for name in ("row", "fold", "label"))
    random, parts, start = np.random.default_rng(seed), [], 0
    batches = list(map(len, read_batches([features], EXTENDED_FEATURES, ["leader"])))
    rate = min(1.0, max_pairs / max(sum(batches) * _WEAK_KEPT, 1))
    for batch in read_batches([features], EXTENDED_FEATURES):
        here = slice(*np.searchsorted(rows, [start, start + len(batch)]))
        draws, places = random.random(len(batch)), rows[here] - start
        chance = np.where(~right[here] & (batch["strength"].to_numpy()[places] < _WEAK), _WEAK_KEPT, 1.0)
        drawn = draws[places] < chance * rate
        columns = as_arrays(batch.take(places[drawn]))
        parts.append(Examples(columns, right[here][drawn], folds[here][drawn], 1 / chance[drawn]))
        start += len(batch)
    return pooled(parts)


def pooled(parts: Sequence[Examples]) -> Examples:
    parts = [part for part in parts if len(part.labels)]
    names = list(dict.fromkeys(name for part in parts for name in part.features))
    rows = np.concatenate([np.empty((0, len(names)), np.float32), *(matrix(part.features, names) for part in parts)])
    others = (np.concatenate([np.empty(0, np.int8), *(part[at] for part in parts)]) for at in (1, 2, 3))
    return Examples(dict(zip(names, rows.T, strict=True)), *others)


def training_examples(corpora: Sequence[Examples], held_out: int | None) -> Examples:
    """A held-out short form is held out in every corpus, since its fold depends on its letters alone."""
    parts = [corpus.where(corpus.folds != held_out) for corpus in corpora]
    sizes = [max(part.labels.sum(), _MIN_TO_ADAPT) for part in parts]
    scales = [(max(sizes) / size) ** _BALANCE for size in sizes]
    return pooled([part._replace(weights=part.weights * scale) for part, scale in zip(parts, scales, strict=True)])


def fit(examples: Examples, seed: int, **changes: float) -> Trees:
    from sklearn.ensemble import HistGradientBoostingClassifier

    names = _known(examples)
    model = HistGradientBoostingClassifier(random_state=seed, **(_SHARED | _FROM_NOTHING | changes))
    rows = _rounded(examples, names)
    return _exported(model.fit(rows, examples.labels, examples.weights), model.decision_function, rows, names)


def adapt(prior: Trees, examples: Examples, seed: int) -> Trees:
    """Go on boosting from `prior`, by least squares on the logistic loss's quadratic approximation around it."""
    from sklearn.ensemble import HistGradientBoostingRegressor

    if examples.labels.sum() < _MIN_TO_ADAPT:
        return prior
    expected = probabilities(prior, examples.features)
    curvature = expected * (1 - expected) + 0.005  # the floor keeps a sure mistake from taking a huge step
    steps, names = (examples.labels - expected) / curvature, _known(examples)
    model = HistGradientBoostingRegressor(random_state=seed, **_SHARED, **_ADAPTING)
    rows = _rounded(examples, names)
    return joined(prior, _exported(model.fit(rows, steps, examples.weights * curvature), model.predict, rows, names))


def _exported(model: Any, predict: Callable[[Array], Array], rows: Array, names: list[str]) -> Trees:
    """The trees come from private attributes, so they must give what the public `predict` does on training rows."""
    import sklearn

    sample = rows[:: 1 + len(rows) // _CHECKED_ROWS]
    mismatch = InputError(
        f"scikit-learn {sklearn.__version__} stores its trees in a way that this release cannot read. Upgrade "
        "abbrmine, or install a version that it was tested with: `pip install 'scikit-learn==1.9.*'`."
    )
    try:
        trees = from_sklearn(model, names)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise mismatch from error
    if not _can_be_walked(trees) or not np.allclose(
        logits(trees, dict(zip(names, sample.T, strict=True))), predict(sample), rtol=0, atol=1e-6
    ):
        raise mismatch
    return trees


def _can_be_walked(trees: Trees) -> bool:
    """The compiled walk checks no index, and ends only if each child comes later in its own tree."""
    sizes, inner = np.diff(trees.roots, append=len(trees.feature)), trees.feature >= 0
    places, ends = np.arange(len(inner)) - np.repeat(trees.roots, sizes), np.repeat(sizes, sizes)
    inside = all(((places < child) & (child < ends))[inner].all() for child in (trees.left, trees.right))
    return inside and bool(trees.feature.max() < len(trees.names))


def _rounded(examples: Examples, names: list[str]) -> Array:
    """Round each feature to a few quantiles: scikit-learn's own binning is slow where rows have weights."""
    rows = matrix(examples.features, names)
    for column in rows.T:
        known = ~np.isnan(column)
        if len(np.unique(column[known])) > len(_QUANTILES):
            grid = np.unique(np.quantile(column[known], _QUANTILES, method="nearest"))
            column[known] = grid[np.searchsorted((grid[1:] + grid[:-1]) / 2, column[known])]
    return rows


def _known(examples: Examples) -> list[str]:
    return [name for name, values in examples.features.items() if not np.isnan(values).all()]


def train_scorers(
    features: Sequence[StrPath],
    labels: Sequence[StrPath],
    outputs: Mapping[str, StrPath],
    *,
    from_shipped: bool,
    max_pairs: int,
    seed: int,
) -> None:
    """Write each fold's scorer and the final one, from the features and labels of some corpora."""
    share = max_pairs // len(features)
    corpora = [read_examples(*paths, max_pairs=share, seed=seed) for paths in zip(features, labels, strict=True)]
    for model, output in outputs.items():
        examples = training_examples(corpora, HELD_OUT[model])
        if from_shipped:
            write_trees(output, adapt(read_trees(shipped(model)), examples, seed))
        elif MIN_PER_CLASS <= examples.labels.sum() <= len(examples.labels) - MIN_PER_CLASS:
            write_trees(output, fit(examples, seed))
        else:
            raise InputError("the gold is too small to train from nothing. Set extended.from_shipped to true.")
