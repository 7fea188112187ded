"""A hard memory limit for a command and all that it starts. Linux only."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

CGROUPS = Path("/sys/fs/cgroup")
_JOIN = 'echo $$ > "$0" && exec "$@"'
_WAIT = ("sh", "-c", "echo && read _")


class Usage(NamedTuple):
    anonymous: int = 0  # bytes that cannot be dropped as the page cache can
    oom_kills: int = 0


class Cgroup(NamedTuple):
    folder: Path
    unified: bool  # version 2

    @property
    def limit_file(self) -> Path:
        return self.folder / ("memory.max" if self.unified else "memory.limit_in_bytes")

    def limit(self, size: int) -> None:
        """Swap may not extend it, where the kernel accounts for swap."""
        self.limit_file.write_text(str(size))
        name, swap = ("memory.swap.max", 0) if self.unified else ("memory.memsw.limit_in_bytes", size)
        if (self.folder / name).exists():
            (self.folder / name).write_text(str(swap))

    def usage(self) -> Usage:
        stat = self._numbers("memory.stat")
        anonymous = stat["anon"] + stat["shmem"] if self.unified else stat["total_rss"] + stat["total_shmem"]
        return Usage(anonymous, self._numbers("memory.events" if self.unified else "memory.oom_control")["oom_kill"])

    def _numbers(self, name: str) -> dict[str, int]:
        return {key: int(value) for key, value in map(str.split, (self.folder / name).read_text().splitlines())}


def cgroup_of(pid: int) -> Cgroup:
    lines = [line.split(":", 2) for line in Path(f"/proc/{pid}/cgroup").read_text().splitlines()]
    paths = {controller: path.lstrip("/") for _, controllers, path in lines for controller in controllers.split(",")}
    if "memory" in paths:
        return Cgroup(CGROUPS / "memory" / paths["memory"], unified=False)
    return Cgroup(CGROUPS / paths.get("", ""), unified=True)


def limited_cgroup(pid: int, size: int) -> Cgroup | None:
    """The cgroup of a process, if it is not ours and has at most `size` bytes."""
    group = cgroup_of(pid)
    limit = group.limit_file.read_text().strip()
    return group if group != cgroup_of(os.getpid()) and limit.isdigit() and int(limit) <= size else None


@contextmanager
def memory_limit(size: int) -> Iterator[list[str]]:
    """Yield the words that, put before a command, run it in a new cgroup of `size` bytes."""
    with _child_cgroup(size) as joining:
        scope = ["systemd-run", "--user", "--scope", "--quiet", "-p", f"MemoryMax={size}", "-p", "MemorySwapMax=0"]
        prefix = next((each for each in (joining, scope) if each and _limits(each, size)), None)
        if prefix is None:
            raise SystemExit(
                "No hard memory limit can be set: neither a child of this process's memory cgroup nor "
                "`systemd-run --user --scope` gives one. Run on Linux, as root or in a systemd user session."
            )
        yield prefix


@contextmanager
def _child_cgroup(size: int) -> Iterator[list[str] | None]:
    joining, child = None, None
    try:
        with suppress(OSError):
            own = cgroup_of(os.getpid())
            (folder := own.folder / f"abbrmine-rehearsal-{os.getpid()}").mkdir()
            child = own._replace(folder=folder)
            if child.limit_file.exists():
                child.limit(size)
                joining = ["sh", "-c", _JOIN, str(folder / "cgroup.procs")]
        yield joining
    finally:
        if child:
            child.folder.rmdir()


def _limits(prefix: Sequence[str], size: int) -> bool:
    """Try it, since systemd accepts a limit that it has no controller to enforce."""
    pipe = subprocess.PIPE
    with (
        suppress(OSError),
        subprocess.Popen([*prefix, *_WAIT], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as probe,
    ):
        if probe.stdout and probe.stdout.readline():
            return limited_cgroup(probe.pid, size) is not None
    return False
