"""The one pool of processes: loky's, which starts fresh interpreters on every system and runs no script again.

Tasks and results go through files. Workers map a task's arrays, and so share them; and a pool would wait for ever if a
worker were killed halfway through sending a large result down its pipe.
"""

import atexit
import logging
import mmap
import multiprocessing
import os
import pickle
import shutil
import signal
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any

from abbrmine.errors import InputError, writing
from abbrmine.terminal import terminal_handler

_ALIGNMENT = 64  # bytes, as Arrow wants of a buffer
_FOOTER = 8  # bytes that end a task's file, and give the place of its pickle
# loky would take a worker's growth by 300 MB for a leak, warn the user, and start another with cold caches.
_NEVER_RESTART = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"}


class Pool:
    """It starts on first use, and grows when more workers are wanted."""

    def __init__(self) -> None:
        self._executor: Any = None
        self._size = 0
        self._tasks = count()
        atexit.register(self.stop)

    @contextmanager
    def using(self, workers: int, *, limit: int) -> Iterator[Executor]:
        """A block that fails takes the workers with it, so that none goes on writing."""
        try:
            if not workers <= self._size <= limit:
                self._resize(workers)
            yield self._executor
        except BrokenExecutor as error:
            self.stop()
            raise InputError(
                "a worker was killed, perhaps for lack of memory. Run the command again with fewer --cores; it resumes."
            ) from error
        except BaseException:
            self.stop()
            raise

    def _resize(self, workers: int) -> None:
        from loky import get_reusable_executor

        if not self._executor:
            self._folder = Path(tempfile.mkdtemp(prefix="abbrmine-"))
            self._lifeline = multiprocessing.Pipe(duplex=False)
        with _ignoring_interrupts():
            self._executor = get_reusable_executor(
                workers,
                timeout=None,
                initializer=_start_worker,
                initargs=(self._lifeline[0], self._folder),
                env=_NEVER_RESTART,
            )
            self._executor.submit(int)  # the first task starts them all
        self._size = workers

    def share(self, task: Callable[[int], object]) -> Path:
        """Write `task` where `run_shared` finds it."""
        import cloudpickle

        path, buffers, spans = self._folder / f"task{next(self._tasks)}", list[pickle.PickleBuffer](), []
        body = cloudpickle.dumps(task, protocol=5, buffer_callback=buffers.append)
        with writing(path), path.open("wb") as file:
            for buffer in buffers:
                start = file.tell()
                spans.append((start, start + file.write(buffer.raw())))
                file.write(bytes(-file.tell() % _ALIGNMENT))
            start = file.tell()
            file.write(pickle.dumps((body, spans)) + start.to_bytes(_FOOTER))
        return path

    def stop(self) -> None:
        executor, self._executor, self._size = self._executor, None, 0
        if executor:
            executor.shutdown(wait=True, kill_workers=True)
            shutil.rmtree(self._folder, ignore_errors=True)


@contextmanager
def _ignoring_interrupts() -> Iterator[None]:
    """Workers inherit this, so that Ctrl-C reaches their parent alone even while they start."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _start_worker(lifeline: Any, folder: Path) -> None:
    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()  # nothing is ever sent, but the pipe closes however the parent ends
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(1)

    def is_first(_: logging.LogRecord) -> bool:
        with suppress(FileExistsError):
            (folder / "compiling").touch(exist_ok=False)
            return True
        return False

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Windows it is not inherited
    threading.Thread(target=end_with_parent, daemon=True).start()
    logging.basicConfig(handlers=[terminal_handler()])
    logging.getLogger("abbrmine.compute.jit").addFilter(is_first)  # one worker's notice serves for all


def run_shared(task: Path, number: int) -> Path:
    """In a worker: do one item of a shared task, and return the file of its result."""
    result, path = _load_task(task)(number), task.with_suffix(f".{number}")
    with writing(path), path.open("wb") as file:
        pickle.dump(result, file, protocol=5)
    return path


@lru_cache(1)
def _load_task(path: Path) -> Any:
    with path.open("rb") as file:
        content = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY))  # kernels want writable arrays
    body, spans = pickle.loads(content[int.from_bytes(content[-_FOOTER:]) : -_FOOTER])
    return pickle.loads(body, buffers=[content[start:end] for start, end in spans])


def take_result(path: Path) -> Any:
    with path.open("rb") as file:
        result = pickle.load(file)
    path.unlink()
    return result
