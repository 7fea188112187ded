"""Maps on several cores that keep the order of their items, and hold few results at a time."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeVar

from abbrmine.compute.pool import Pool, run_shared, take_result

Item = TypeVar("Item")
Result = TypeVar("Result")

_AHEAD = 2  # items for each worker that may be started before the first of them is taken
_pool = Pool()


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def thread_map(function: Callable[[Item], Result], items: Iterable[Item], workers: int) -> Iterator[Result]:
    """For a function that releases the GIL. `items` is read in the caller's thread."""
    if workers <= 1:
        yield from map(function, items)
        return
    with ThreadPoolExecutor(workers) as threads:
        yield from _in_order(threads, function, items, _AHEAD * workers)


def process_map(
    function: Callable[[Item], Result], items: Sequence[Item], workers: int, *, small_results: bool = False
) -> Iterator[Result]:
    """`function` may be a closure, whose arrays the workers share. With `small_results`, no item waits for another."""
    if min(workers, len(items)) <= 1:
        yield from map(function, items)
        return
    ahead = len(items) if small_results else _AHEAD * workers
    with _pool.using(min(workers, len(items)), limit=workers) as executor:
        task = _pool.share(lambda number: function(items[number]))
        yield from map(take_result, _in_order(executor, partial(run_shared, task), range(len(items)), ahead))
        with suppress(PermissionError):  # Windows keeps a file while it is mapped; it then goes with the pool
            task.unlink()


@contextmanager
def stopping_workers() -> Iterator[None]:
    """Workers outlast a map, since starting them costs seconds. None outlasts this block."""
    try:
        yield
    finally:
        _pool.stop()


def _in_order(
    executor: Executor, function: Callable[[Item], Result], items: Iterable[Item], ahead: int
) -> Iterator[Result]:
    pending: deque[Future[Result]] = deque()
    for item in items:
        pending.append(executor.submit(function, item))
        if len(pending) == ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
