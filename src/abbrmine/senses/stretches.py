"""Uses' contexts, unpacked a stretch at a time: in a whole Wikipedia, millions of documents have one short form."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

import pyarrow as pa

from abbrmine.compute.jit import Array
from abbrmine.senses.contexts import Rows, from_columns, stacked
from abbrmine.senses.profiles import TermCounts

STRETCH_USES = 10_000


class Stretch(NamedTuple):
    rows: slice  # among the uses that were asked for
    contexts: Rows
    weighed: Rows


Stretches = Callable[[], Iterable[Stretch]]  # each call goes through them anew


def runs(starts: Sequence[int], size: int) -> Iterator[list[int]]:
    """The bounds of consecutive short forms that fit one stretch together, or of one that needs several."""
    run = [0]
    for stop in [*starts[1:], size]:
        if len(run) > 1 and stop - run[0] > STRETCH_USES:
            yield run
            run = [run[-1]]
        run.append(stop)
    yield run


def summed(parts: Iterable[Rows]) -> Rows:
    return reduce(lambda total, part: stacked([total, part]), parts)


class Contexts:
    """Those of a run: the rows `order` of `packed`. `stems` has each one's short form, which is no part of it."""

    def __init__(self, packed: pa.Table, order: Array, stems: Array, counts: TermCounts) -> None:
        self._packed, self._order, self._stems, self._counts = packed, order, stems, counts
        self._whole = self._unpack(slice(0, len(order))) if len(order) <= STRETCH_USES else None

    def stretches(self, start: int, stop: int) -> Iterator[Stretch]:
        for first in range(start, stop, STRETCH_USES):
            end = min(first + STRETCH_USES, stop)
            held = [rows.between(first, end) for rows in self._whole or ()]
            yield Stretch(slice(first - start, end - start), *(held or self._unpack(slice(first, end))))

    def _unpack(self, rows: slice) -> tuple[Rows, Rows]:
        contexts = from_columns(self._packed.take(self._order[rows]))
        contexts = contexts.where(contexts.term != self._stems[rows][contexts.row])
        return contexts, self._counts.weighed(contexts)
