"""Maps on several cores that keep the order of their items, and hold few results at a time."""

import multiprocessing
import signal
import sys
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from abbrmine.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")

_AHEAD = 2  # items for each worker that may be started before the first of them is taken


def thread_map(function: Callable[[Item], Result], items: Iterable[Item], workers: int) -> Iterator[Result]:
    """For a function that releases the GIL. `items` is read in the caller's thread."""
    if workers <= 1:
        yield from map(function, items)
        return
    with ThreadPoolExecutor(workers) as pool:
        pending: deque[Future[Result]] = deque()
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) == _AHEAD * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def process_map(function: Callable[[Item], Result], items: Sequence[Item], workers: int) -> Iterator[Result]:
    """Workers are forked, so they share the caller's indexes and arrays, and only results are pickled.

    Outside Linux a fork is unsafe, and threads stand in. Each worker has a pipe of its own, because a pool that shares
    one waits for ever if a worker is killed halfway through sending a large result.
    """
    workers = min(workers, len(items))
    if workers <= 1 or sys.platform != "linux":
        yield from thread_map(function, items, workers)
        return
    with _forked(lambda number: function(items[number]), workers) as idle:
        running: dict[Any, int] = {}
        done: dict[int, Result] = {}
        started = taken = 0
        while taken < len(items):
            while idle and started < min(len(items), taken + _AHEAD * workers):
                with suppress(ConnectionError):  # a dead worker is reported when its result is read
                    idle[-1].send(started)
                running[idle.pop()] = started
                started += 1
            if taken in done:
                yield done.pop(taken)
                taken += 1
            else:
                pipe: Any = wait(running)[0]
                done[running.pop(pipe)] = _receive(pipe)
                idle.append(pipe)


@contextmanager
def _forked(task: Callable[[int], object], workers: int) -> Iterator[list[Connection]]:
    context = multiprocessing.get_context("fork")
    pipes: list[Connection] = []
    with ExitStack() as stack:
        for _ in range(workers):
            ours, theirs = context.Pipe()
            pipes.append(stack.enter_context(ours))
            worker = context.Process(target=_serve, args=(task, theirs, pipes), daemon=True)
            with theirs:
                worker.start()
            stack.callback(worker.join)
            stack.callback(worker.kill)
        yield pipes


def _serve(task: Callable[[int], object], pipe: Connection, inherited: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers
    for other in inherited:  # so that the pipe closes if the parent is killed
        other.close()
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(_attempt(task, pipe.recv()))


def _attempt(task: Callable[[int], object], number: int) -> tuple[object, Exception | None]:
    try:
        return task(number), None
    except Exception as error:
        error.add_note(traceback.format_exc())
        return None, error


def _receive(pipe: Connection) -> Any:
    try:
        result, error = pipe.recv()
    except (EOFError, OSError) as cause:
        raise InputError("a worker was killed, perhaps for lack of memory. Run again with fewer --cores.") from cause
    if error:
        raise error
    return result
