"""Features that set a long form against the others of its short form: its variants, its rivals, and its own parts."""

import numpy as np

from abbrmine.compute.jit import Array


def share(values: Array, groups: Array) -> Array:
    return np.asarray(values / np.maximum(total(values, groups), 1e-9))


def total(values: Array, groups: Array) -> Array:
    return np.bincount(groups, values)[groups]


def greatest(values: Array, groups: Array, size: int | None = None) -> Array:
    """For each group, not for each row."""
    best = np.zeros(len(values) if size is None else size)
    np.maximum.at(best, groups, values)
    return best


def competition_features(
    measures: dict[str, Array], shorts: Array, leaders: Array, nested: Array, size: Array
) -> dict[str, Array]:
    """`shorts` and `leaders` number each row's short form and group of variants. `size` is its length in characters."""
    features = {
        "variants": total(np.ones(len(shorts)), leaders),
        "rivals": total(leaders == np.arange(len(leaders)), shorts),
        "longer_than_variants": size - total(size, leaders) / total(np.ones(len(shorts)), leaders),
    }
    for name in ("strength", "defined", "documents", "occurrences", "opens", "before_bracket"):
        values = measures[name]
        features[f"{name}_among_variants"] = np.where(total(values, leaders) > 0, share(values, leaders), np.nan)
    for name in ("strength", "defined", "documents", "wins"):
        pooled = total(measures[name], leaders)
        features[f"pooled_{name}"] = pooled
        features[f"{name}_against_best"] = pooled / np.maximum(greatest(pooled, shorts)[shorts], 1e-9)
    for name in ("strength", "defined"):
        features[f"{name}_among_rivals"] = total(share(measures[name], shorts), leaders)
    for name in ("similarity", "confidence"):
        features[f"pooled_{name}"] = greatest(measures[name], leaders)[leaders]
        features[f"{name}_behind_best"] = greatest(measures[name], shorts)[shorts] - measures[name]
    order = np.lexsort([-measures["strength"], shorts])
    features["place"] = np.argsort(order) - np.searchsorted(shorts, shorts)
    inner, outer = nested.T
    for side, own, other in (("outer", inner, outer), ("inner", outer, inner)):
        for name in ("occurrences", "defined", "strength"):
            values = total(measures[name], leaders)
            best = greatest(values[other], own, len(values))
            features[f"{side}_{name}"] = best / np.maximum(best + values, 1e-9)
    return features
