"""What a job costs. `benchmarks/fit.py` turns these figures into the rules' resources."""

import os
import resource
import sys
import threading
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from abbrmine.storage.files import scratch_folder

_INTERVAL = 0.25  # seconds between two looks
_MB = 1e6


class Meter:
    """Watches this process from now on, with its workers and the scratch files of its `outputs`."""

    def __init__(self, outputs: Sequence[str], threads: int) -> None:
        self._outputs, self._threads = outputs, threads
        self._process, self._stopped = psutil.Process(), threading.Event()
        self._peaks = dict.fromkeys(("total", "private", "worker", "scratch"), 0)
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def _watch(self) -> None:
        while not self._stopped.wait(_INTERVAL):
            with suppress(psutil.Error, OSError):  # a worker or a file may go while it is looked at
                self._look()

    def _look(self) -> None:
        workers = self._process.children(recursive=True) if self._threads > 1 else []
        memories = [process.memory_info() for process in (self._process, *workers)]
        mapped = [getattr(memory, "shared", 0) for memory in memories]  # only Linux tells
        private = [memory.rss - files for memory, files in zip(memories, mapped, strict=True)]
        seen = {
            "total": sum(private) + max(mapped),
            "private": sum(private),
            "worker": max(private[1:], default=0),
            "scratch": _size(file for output in self._outputs for file in scratch_folder(output).glob("*")),
        }
        self._peaks = {name: max(peak, seen[name]) for name, peak in self._peaks.items()}

    def cost(self) -> dict[str, float]:
        """Call it from the main thread, whose time is the serial part. Memory counts a mapped file once."""
        self._stopped.set()
        self._watcher.join()
        self._look()
        return {
            "cpu_seconds": round(sum(os.times()[:4]), 2),
            "serial_seconds": round(time.thread_time(), 2),
            "wall_seconds": round(max(time.time() - self._process.create_time(), 0), 2),
            "threads": self._threads,
            "peak_mb": round(max(_own_peak(), self._peaks["total"]) / _MB),
            "private_mb": round(self._peaks["private"] / _MB),
            "worker_mb": round(self._peaks["worker"] / _MB),
            "disk_mb": round(_size(map(Path, self._outputs)) / _MB, 1),
            "scratch_mb": round(self._peaks["scratch"] / _MB, 1),
        }


def _own_peak() -> int:
    """In bytes. Linux's `ru_maxrss` would start from the size of the Snakemake that started this process."""
    if sys.platform == "linux":
        return 1024 * int(Path("/proc/self/status").read_bytes().partition(b"VmHWM:")[2].split()[0])
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def _size(files: Iterable[Path]) -> int:
    return sum(file.stat().st_size for file in files if file.is_file())
