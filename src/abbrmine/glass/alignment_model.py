"""The surface similarity model (section 4.2): a linear score of each alignment, trained through the maximum."""

from typing import Any

import numpy as np
import pyarrow as pa

from abbrmine.compute.jit import Array
from abbrmine.gold.labels import shortage, training_rows
from abbrmine.pairs.alignments import FEATURES, Alignments, enumerate_alignments
from abbrmine.storage.files import StrPath, write_json

# The maximum makes the loss non-convex. Starting where initials are good and the rest is bad picks the sensible basin.
_START = (0.1, 0.1, -0.1, -0.1, -0.1, 0.0)


def train_alignment(labels: StrPath, output: StrPath, *, held_out: int | None, **settings: Any) -> None:
    rows = training_rows(labels, held_out)
    reason = shortage(rows, held_out)
    write_json(output, "alignment model", {"untrained": reason} if reason else _train(rows, **settings))


def _train(rows: pa.Table, *, language: str, budget: int, max_pairs: int, seed: int) -> dict[str, Any]:
    if len(rows) > max_pairs:  # six parameters need no more
        rows = rows.take(np.sort(np.random.default_rng(seed).choice(len(rows), max_pairs, replace=False)))
    forms = rows["short"].to_pylist(), rows["long"].to_pylist()
    *weights, bias = fit(enumerate_alignments(*forms, language=language, budget=budget), rows["label"].to_numpy())
    return {"weights": dict(zip(FEATURES, weights, strict=True)), "bias": bias, "budget": budget}


def fit(alignments: Alignments, labels: Array) -> list[float]:
    """Minimise the logistic loss of max θ·γ(a) + bias, with a unit Gaussian prior on θ. Return θ, then the bias."""
    import torch
    from scipy.optimize import minimize

    torch.set_num_threads(1)
    features = torch.from_numpy(alignments.features.astype(np.float64))
    offsets = torch.from_numpy(alignments.offsets)
    targets = torch.from_numpy(labels.astype(np.float64))

    def loss_and_gradient(values: Array) -> tuple[float, Array]:
        parameters = torch.tensor(values, requires_grad=True)
        weights, bias = parameters[:-1], parameters[-1]
        logits = torch.segment_reduce(features @ weights, "max", offsets=offsets) + bias
        loss = torch.nn.functional.binary_cross_entropy_with_logits(logits, targets, reduction="sum")
        loss = (loss + weights.square().sum() / 2) / len(targets)
        return loss.item(), torch.autograd.grad(loss, parameters)[0].numpy()

    result = minimize(loss_and_gradient, np.array(_START), jac=True, method="L-BFGS-B", options={"maxfun": 100})
    return [float(value) for value in result.x]
