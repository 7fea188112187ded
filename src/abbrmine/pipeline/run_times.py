"""The report's chart of run times, from the cost that ends each job's log."""

import base64
import io
import json
from collections.abc import Iterable
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from abbrmine.storage.files import StrPath

_UNITS = (("hours", 3600), ("minutes", 60), ("seconds", 1))


def run_times(jobs: Iterable[tuple[str, str, StrPath]]) -> pd.DataFrame:
    """Seconds by rule and corpus, from each job's (rule, corpus, log), with the slowest rule last."""
    timed = pd.DataFrame([(*job, _seconds(log)) for *job, log in jobs], columns=["rule", "corpus", "seconds"]).dropna()
    table = timed.groupby(["rule", "corpus"])["seconds"].sum().unstack(fill_value=0)
    return table.loc[table.sum(axis="columns").sort_values(kind="stable").index]


def _seconds(log: StrPath) -> float | None:
    """Nothing for a log that was deleted or cut short. Those of the first release have only processor time."""
    try:
        cost = json.loads(Path(log).read_bytes().rpartition(b" cost ")[2])
        return float(cost.get("wall_seconds", cost["cpu_seconds"]))
    except (OSError, ValueError):
        return None


def chart_html(seconds: pd.DataFrame) -> str:
    """A bar for each rule, as an image that needs no other file."""
    if seconds.empty:
        return "<p>No job's log gives its run time.</p>"
    longest = seconds.sum(axis="columns").max()
    unit, size = next((each for each in _UNITS if longest >= 3 * each[1]), _UNITS[-1])
    figure = Figure(figsize=(5.4, 0.7 + 0.15 * len(seconds)), layout="constrained")
    axes = (seconds / size).plot.barh(ax=figure.subplots(), stacked=True, width=0.8, fontsize=8)
    axes.set(xlabel=f"{unit.capitalize()}, summed over each rule's jobs", ylabel="", axisbelow=True)
    axes.grid(axis="x", alpha=0.3)
    axes.legend(loc="lower right", fontsize="small")
    image = io.BytesIO()
    figure.savefig(image, dpi=200, format="png")
    return f'<img alt="Run times by rule" src="data:image/png;base64,{base64.b64encode(image.getvalue()).decode()}">'
