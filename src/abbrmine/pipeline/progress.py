"""How far `abbrmine mine` has come: one bar on a terminal, and a line for each stage in a log."""

import sys
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from typing import Self

from tqdm import tqdm
from tqdm.contrib.logging import logging_redirect_tqdm


class Progress(ExitStack):
    """`costs` has the title of each stage, in order, and its share of the time."""

    def __init__(self, costs: Mapping[str, float], *, quiet: bool = False) -> None:
        super().__init__()
        self._costs, self._in_lines = costs, not quiet and not sys.stderr.isatty()
        layout = "{desc:<26}{percentage:3.0f}% |{bar}| {elapsed}"
        self._bar = tqdm(total=sum(costs.values()), bar_format=layout, leave=False, disable=quiet or self._in_lines)

    def __enter__(self) -> Self:
        if not self._bar.disable:
            self.enter_context(logging_redirect_tqdm())
        self.enter_context(self._bar)
        return self

    def follow(self, title: str, finishing: Iterable[object], *, jobs: int, pending: int) -> None:
        """Exhaust `finishing`, which yields as each of a stage's `pending` jobs ends."""
        step = f"{list(self._costs).index(title) + 1}/{len(self._costs)} {title}"
        if self._in_lines:
            parts = f" ({pending} of {jobs} parts to do)" if jobs > 1 else ""
            print(f"abbrmine: {step}{parts if pending else ' (done before)'}", file=sys.stderr, flush=True)
        self._bar.set_description_str(step)
        share = self._costs[title] / jobs * (1 - 1e-9)  # rounding must not carry the bar past its end
        self._bar.update(share * (jobs - pending))
        for _ in finishing:
            self._bar.update(share)
