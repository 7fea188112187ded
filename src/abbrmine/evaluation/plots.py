"""The curves, drawn like the paper's Figures 5 to 7."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from abbrmine.evaluation.tables import TITLES, read_auc
from abbrmine.storage.files import StrPath, atomic
from abbrmine.storage.schemas import CURVES
from abbrmine.storage.tables import read_table

# Okabe and Ito's palette, which colour-blind readers can tell apart.
_COLOURS = dict(zip(TITLES, ("#999999", "#E69F00", "#009E73", "#56B4E9", "#0072B2", "#D55E00"), strict=True))


@contextmanager
def _chart(output: StrPath, title: str, measure: str) -> Iterator[Axes]:
    figure = Figure(figsize=(7, 4.8), layout="constrained")
    axes = figure.subplots()
    axes.set(title=title, xlabel="Recall", ylabel=measure, xlim=(0, 1), ylim=(0, 1.02))
    axes.grid(alpha=0.3)
    yield axes
    if axes.lines:
        axes.legend(loc="best", fontsize="small")
    else:
        axes.text(0.5, 0.5, "No system found a gold pair", horizontalalignment="center")
    with atomic(output) as partial:
        figure.savefig(partial, dpi=130, format="png")


def _steps(
    axes: Axes, recall: Sequence[float], values: Sequence[float], system: str, label: str, style: str = "-"
) -> None:
    """A value holds over the recall that it gained, so the picture's area is the reported one."""
    axes.step([0, *recall], [values[0], *values], where="pre", color=_COLOURS[system], label=label, linestyle=style)


def plot_curves(curves: StrPath, auc: StrPath, output: StrPath, *, corpus: str) -> None:
    areas = read_auc([auc]).set_index("system")["auc"]
    with _chart(output, f"{corpus}: pseudo-precision and recall", "Pseudo-precision") as axes:
        for system, points in read_table(curves, CURVES).to_pandas().groupby("system", sort=False):
            label = f"{TITLES[system]} (area {float(areas[system]):.3f})"
            _steps(axes, list(points["recall"]), list(points["precision"]), system, label)


def plot_corrected(corrected: StrPath, output: StrPath, *, corpus: str) -> None:
    with _chart(output, f"{corpus}: sampled precision", "Precision") as axes:
        for system, levels in pd.read_csv(corrected, sep="\t").groupby("system", sort=False):
            recall = list(levels["recall"])
            _steps(axes, recall, list(levels["corrected_precision"]), system, f"{TITLES[system]}, corrected")
            _steps(axes, recall, list(levels["pseudo_precision"]), system, f"{TITLES[system]}, pseudo-precision", ":")
