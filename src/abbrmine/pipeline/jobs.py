"""Running a stage's jobs on all cores, with a progress bar, and skipping those that an earlier run finished."""

import logging
import multiprocessing
import signal
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from types import TracebackType
from typing import Self

from tqdm import tqdm
from tqdm.contrib.logging import logging_redirect_tqdm

from abbrmine.errors import InputError


class Jobs:
    """A job is known by the file that it writes last, which appears whole or not at all."""

    def __init__(self, cores: int, *, quiet: bool = False) -> None:
        self._cores, self._quiet = cores, quiet
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: TracebackType | None) -> None:
        if self._pool:
            for worker in multiprocessing.active_children() if error else ():
                worker.terminate()
            self._pool.shutdown(cancel_futures=True)
        if isinstance(error, BrokenProcessPool):
            raise InputError(
                "a worker was killed, perhaps for lack of memory. Run the command again with fewer --cores; it resumes."
            ) from error

    def run(self, stage: str, jobs: Mapping[Path, Callable[[], object]]) -> None:
        pending = [job for output, job in jobs.items() if not output.exists()]
        done, hidden = len(jobs) - len(pending), self._quiet or None  # None hides it in a pipe
        progress = tqdm(desc=stage, total=len(jobs), initial=done, unit="part", leave=False, disable=hidden)
        with logging_redirect_tqdm(), progress:
            if min(self._cores, len(pending)) <= 1:
                for job in pending:
                    job()
                    progress.update()
                return
            self._pool = self._pool or ProcessPoolExecutor(self._cores, multiprocessing.get_context("spawn"), _start)
            # Workers inherit the blocked signal, so that Ctrl-C reaches this process alone even while they start.
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            try:
                futures = [self._pool.submit(job) for job in pending]
            finally:
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)
            for future in as_completed(futures):
                future.result()
                progress.update()


def _start() -> None:
    logging.basicConfig(format="abbrmine: %(message)s")
