"""Boosted trees as plain arrays, so that scoring needs neither scikit-learn nor a pickle."""

import zipfile
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from abbrmine.errors import InputError
from abbrmine.jit import Array, kernel
from abbrmine.storage.files import StrPath, atomic

_FORMAT = 1
_CHUNK = 256  # rows that go through one tree together, while it is in the cache


class Trees(NamedTuple):
    """One value for each node. A tree's nodes follow its root, and children are counted from there."""

    names: Array  # of the features
    roots: Array
    feature: Array  # -1 at a leaf
    value: Array  # the greatest that goes left; at a leaf, what it adds to the logit
    missing_left: Array
    left: Array
    right: Array


def from_sklearn(model: Any, names: Sequence[str]) -> Trees:
    """scikit-learn has no public view of a histogram model's nodes. A test compares our predictions with its own."""
    trees = [predictor.nodes for (predictor,) in model._predictors]
    nodes = np.concatenate(trees)
    leaf = nodes["is_leaf"] > 0
    value = np.where(leaf, nodes["value"], nodes["num_threshold"])
    value[: len(trees[0])][leaf[: len(trees[0])]] += model._baseline_prediction.item()
    return Trees(
        np.array(names),
        np.cumsum([0, *map(len, trees[:-1])]),
        np.where(leaf, -1, nodes["feature_idx"]).astype(np.int16),
        value,
        nodes["missing_go_to_left"] > 0,
        *(nodes[side].astype(np.int16) for side in ("left", "right")),
    )


def joined(first: Trees, second: Trees) -> Trees:
    """The model whose logit is the sum of theirs."""
    names = list(dict.fromkeys([*first.names, *second.names]))
    places = np.array([*map(names.index, second.names), -1], np.int16)
    second = second._replace(roots=second.roots + len(first.feature), feature=places[second.feature])
    return Trees(np.array(names), *(np.concatenate(both) for both in zip(first[1:], second[1:], strict=True)))


def matrix(features: Mapping[str, Array], names: Sequence[str] | Array) -> Array:
    """A feature that is not there, such as a similarity without embeddings, is missing."""
    rows = np.full((len(next(iter(features.values()))), len(names)), np.nan, np.float32)
    for column, name in enumerate(names):
        if name in features:
            rows[:, column] = features[name]
    return rows


def logits(trees: Trees, features: Mapping[str, Array]) -> Array:
    return _walk(matrix(features, trees.names), *trees[1:])


def probabilities(trees: Trees, features: Mapping[str, Array]) -> Array:
    return np.asarray(np.exp(-np.logaddexp(0, -logits(trees, features))))


@kernel
def _walk(
    rows: Array, roots: Array, feature: Array, value: Array, missing_left: Array, left: Array, right: Array
) -> Array:
    totals = np.zeros(len(rows))
    for start in range(0, len(rows), _CHUNK):
        for root in roots:
            for row in range(start, min(start + _CHUNK, len(rows))):
                node = root
                while feature[node] >= 0:
                    seen = rows[row, feature[node]]
                    goes_left = missing_left[node] if np.isnan(seen) else seen <= value[node]
                    node = root + (left[node] if goes_left else right[node])
                totals[row] += value[node]
    return totals


def write_trees(path: StrPath, trees: Trees) -> None:
    with atomic(path) as partial, partial.open("wb") as file:
        np.savez_compressed(file, format=_FORMAT, **trees._asdict())


def read_trees(path: StrPath) -> Trees:
    try:
        with np.load(path) as arrays:
            if arrays["format"] == _FORMAT:
                return Trees(*(arrays[name] for name in Trees._fields))
    except (ValueError, KeyError, EOFError, zipfile.BadZipFile):
        pass
    raise InputError(f"{path} is not a scorer that this release can read. Upgrade abbrmine, or delete it.")
