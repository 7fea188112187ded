"""The logistic layer that combines a system's features (section 4, Figure 1)."""

from collections.abc import Sequence

import pyarrow as pa

from abbrmine.glass.systems import TRAINED, Weights, inputs, with_surface_similarity
from abbrmine.gold.labels import training_rows
from abbrmine.storage.files import StrPath, read_json, write_json


def train_combiners(
    labels: StrPath, alignment: StrPath, output: StrPath, *, held_out: int | None, language: str, inverse_penalty: float
) -> None:
    """Write all that scoring needs: each trained system's weights, and the alignment model they were fitted with."""
    model = read_json(alignment, "alignment model")
    if "untrained" not in model:
        rows = with_surface_similarity(training_rows(labels, held_out), model, language)
        systems = {system: fit(rows, names, inverse_penalty) for system, names in TRAINED.items()}
        model = {"alignment_model": model, "systems": systems}
    write_json(output, "scorer", model)


def fit(rows: pa.Table, names: Sequence[str], inverse_penalty: float) -> Weights:
    """Fit on standardised features, and fold the scaling into the weights."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.preprocessing import StandardScaler

    scaler = StandardScaler()
    model = LogisticRegression(C=inverse_penalty, solver="newton-cholesky")
    model.fit(scaler.fit_transform(inputs(rows, names)), rows["label"].to_numpy())
    weights = model.coef_[0] / scaler.scale_
    bias = float(model.intercept_[0] - weights @ scaler.mean_)
    return {"weights": dict(zip(names, weights.tolist(), strict=True)), "bias": bias}
