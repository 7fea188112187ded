"""How much memory and disk a run has."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

MB = 10**6
_MEMBERSHIP, _CGROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")


def memory_mb(membership: Path = _MEMBERSHIP, cgroups: Path = _CGROUPS) -> int:
    """The machine's, or less where a container or a batch job sets a limit."""
    return int(min([psutil.virtual_memory().total, *_limits(membership, cgroups)])) // MB


def _limits(membership: Path, cgroups: Path) -> Iterator[int]:
    """Of this process's cgroup and all above it. A container may see only its own, at the root."""
    for line in membership.read_text().splitlines() if membership.exists() else ():
        _, controllers, path = line.split(":", 2)
        if controllers and "memory" not in controllers.split(","):
            continue
        root, name = (cgroups / "memory", "memory.limit_in_bytes") if controllers else (cgroups, "memory.max")
        own = Path(path.lstrip("/"))
        for group in (own, *own.parents):
            with suppress(OSError, ValueError):  # it is out of sight, or says `max`
                yield int((root / group / name).read_text())


def existing(path: Path) -> Path:
    """The nearest folder that exists, which is on the disk that `path` will be on."""
    return next(folder for folder in (path.absolute(), *path.absolute().parents) if folder.exists())


def free_mb(path: Path) -> int:
    return shutil.disk_usage(existing(path)).free // MB
