"""Boosted trees as plain arrays, so that scoring needs neither scikit-learn nor a pickle."""

import zipfile
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from abbrmine.compute.jit import Array, kernel
from abbrmine.errors import InputError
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
    roots, leaf = np.repeat(trees.roots, np.diff(trees.roots, append=len(trees.feature))), trees.feature < 0
    children = np.column_stack([trees.right + roots, trees.left + roots])
    children[leaf] = np.flatnonzero(leaf)[:, None]
    nodes = np.maximum(trees.feature, 0).astype(np.uint32), trees.value, trees.missing_left
    return _walk(matrix(features, trees.names), trees.roots.astype(np.uint32), *nodes, children.astype(np.uint32))


def probabilities(trees: Trees, features: Mapping[str, Array]) -> Array:
    return np.asarray(np.exp(-np.logaddexp(0, -logits(trees, features))))


def _walk_plainly(
    rows: Array, roots: Array, feature: Array, value: Array, missing_left: Array, children: Array
) -> Array:
    """A chunk's rows step down all the trees together."""
    totals, inner = np.zeros(len(rows)), children[:, 0] != np.arange(len(children))
    feature, steps = feature.astype(np.intp), children.astype(np.intp).ravel()
    for start in range(0, len(rows), _CHUNK):
        chunk = rows[start : start + _CHUNK]
        nodes = np.repeat(roots.astype(np.intp), len(chunk))
        walking, cells = np.arange(len(nodes)), np.tile(np.arange(len(chunk)) * chunk.shape[1], len(roots))
        while len(walking):
            node = nodes[walking]
            seen = chunk.take(cells[walking] + feature[node])
            nodes[walking] = child = steps[2 * node + ((seen <= value[node]) | (np.isnan(seen) & missing_left[node]))]
            walking = walking[inner[child]]
        # Unlike `sum`, this adds the trees in their order.
        totals[start : start + _CHUNK] = np.cumsum(value[nodes].reshape(len(roots), -1), axis=0)[-1]
    return totals


@kernel(plain=_walk_plainly)
def _walk(rows: Array, roots: Array, feature: Array, value: Array, missing_left: Array, children: Array) -> Array:
    """A leaf is its own child. Rows step down a tree together, and no branch waits on a comparison."""
    totals = np.zeros(len(rows))
    nodes, walking = np.empty(_CHUNK, np.uint32), np.empty(_CHUNK, np.uint32)
    for start in range(0, len(rows), _CHUNK):
        chunk = rows[start : start + _CHUNK]
        for root in roots:
            for row in range(len(chunk)):
                nodes[row], walking[row] = root, row
            alive = np.uint64(len(chunk))
            while alive:
                steps, alive = alive, np.uint64(0)
                for step in range(steps):
                    row = walking[step]
                    node = nodes[row]
                    seen = chunk[row, feature[node]]
                    child = children[node, np.uint8((seen <= value[node]) | (np.isnan(seen) & missing_left[node]))]
                    nodes[row], walking[alive] = child, row
                    alive += np.uint64(children[child, 0] != child)
            for row in range(len(chunk)):
                totals[start + row] += value[nodes[row]]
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
