"""Run the default DAG on a wiki served from loopback, under a memory limit, and record what happened."""

import json
import os
import re
import signal
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from abbrmine.pipeline.bundle import snakemake_command
from benchmarks.rehearsal.limit import limited_cgroup, memory_limit
from benchmarks.rehearsal.mirror import DUMP, WIKI
from tests.support.server import DumpServer

MEMORY_LIMIT = 8 * 10**9
KILL_AFTER = ("tokenise", "find_sightings")  # the kill comes once a shard of either is done
CONFIG, RECORD = "rehearsal.config.json", "rehearsal.json"
WORKFLOW_FOLDERS = ("results", "downloads", ".snakemake")
POLL_SECONDS = 0.2
DISK_POLLS = 10  # polls for each walk of the folder
BLOCK_BYTES = 512
SHOWN_CHARACTERS = 3000  # of the output of a run that failed

_STARTED = re.compile(r"^ +log: (\S+).*\n +jobid: (\d+)$", re.MULTILINE)
_FINISHED = re.compile(r"^Finished jobid: (\d+)", re.MULTILINE)


@dataclass
class Record:
    cores: int
    kill: bool
    seconds: float = 0
    peak_anonymous_bytes: int = 0
    peak_disk_bytes: int = 0
    oom_kills: int = 0
    dump_requests: int = 0
    finished_at_kill: dict[str, int] = field(default_factory=dict)  # each job's log, and when it was last written
    running_at_kill: list[str] = field(default_factory=list)


def read_record(folder: Path) -> Record:
    return Record(**json.loads((folder / RECORD).read_text()))


def jobs_in(output: str) -> tuple[list[str], list[str]]:
    """The logs of the finished and of the running jobs, from what Snakemake has printed."""
    logs = {number: log for log, number in _STARTED.findall(output)}
    finished = [logs.pop(number) for number in _FINISHED.findall(output) if number in logs]
    return finished, list(logs.values())


def is_time_to_kill(output: str) -> bool:
    finished, running = jobs_in(output)
    return bool(running) and any(Path(log).name.partition(".")[0] in KILL_AFTER for log in finished)


@contextmanager
def serving(wiki: Path) -> Iterator[DumpServer]:
    with DumpServer() as server:  # type: ignore[no-untyped-call]
        root = urlsplit(server.url).path
        for path in filter(Path.is_file, (wiki / WIKI).rglob("*")):
            server.files[f"{root}/{path.relative_to(wiki)}".removesuffix("index.html")] = path.read_bytes()
        yield server


def rehearse(wiki: Path, folder: Path, gigabytes: float, record: Record) -> None:
    with memory_limit(MEMORY_LIMIT) as limited, serving(wiki) as server:
        download = {"mirror": server.url, "contact": "rehearsal@example.org", "gigabytes": {"en": gigabytes}}
        (folder / CONFIG).write_text(json.dumps({"languages": ["en"], "download": download, "cbow": {"epochs": 1}}))
        options = ["--configfile", str(folder / CONFIG), "--directory", str(folder), "--cores", str(record.cores)]
        command, start = [*limited, *snakemake_command(options)], time.monotonic()
        if record.kill:
            _watch(command, output := folder / "killed.log", record, until=is_time_to_kill)
            finished, record.running_at_kill = jobs_in(output.read_text(errors="replace"))
            record.finished_at_kill = {log: (folder / log).stat().st_mtime_ns for log in finished}
            print(f"Killed with {len(finished)} jobs finished and {len(record.running_at_kill)} running", flush=True)
            _watch([*command, "--unlock"], folder / "unlock.log", record)
        _watch(command, folder / "snakemake.log", record)
        record.seconds = round(time.monotonic() - start, 1)
        record.dump_requests = len(server.requests_for(DUMP))  # type: ignore[no-untyped-call]
    (folder / RECORD).write_text(json.dumps(asdict(record), indent=1))


def _watch(command: Sequence[str], output: Path, record: Record, until: Callable[[str], bool] | None = None) -> None:
    """Run a command to its end, or kill it once its output satisfies `until`. Keep the peaks in `record`."""
    polls = 0
    with output.open("wb") as file:
        process = subprocess.Popen(command, stdout=file, stderr=subprocess.STDOUT, start_new_session=True)
    try:
        while process.poll() is None:
            with suppress(OSError):  # the process may end at any moment
                if group := limited_cgroup(process.pid, MEMORY_LIMIT):
                    usage = group.usage()
                    record.peak_anonymous_bytes = max(record.peak_anonymous_bytes, usage.anonymous)
                    record.oom_kills = max(record.oom_kills, usage.oom_kills)
            if polls % DISK_POLLS == 0:
                record.peak_disk_bytes = max(record.peak_disk_bytes, _disk_bytes(output.parent))
            if until and until(output.read_text(errors="replace")):
                return
            polls += 1
            time.sleep(POLL_SECONDS)
    finally:
        _kill(process)
    record.peak_disk_bytes = max(record.peak_disk_bytes, _disk_bytes(output.parent))
    if process.returncode:
        raise SystemExit(
            f"{output.read_text(errors='replace')[-SHOWN_CHARACTERS:]}\nThe workflow failed, after {record.oom_kills} "
            f"kills for lack of memory and a peak of {record.peak_anonymous_bytes / 1e9:.2f} GB. See {output}."
        )


def _kill(process: subprocess.Popen[bytes]) -> None:
    """SIGKILL the session that `process` leads, and wait until its cgroup can be removed."""
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    while members := list(_session(process.pid)):
        for member in members:
            with suppress(psutil.NoSuchProcess):
                member.kill()
        time.sleep(POLL_SECONDS)


def _session(leader: int) -> Iterator[psutil.Process]:
    for each in psutil.process_iter():
        with suppress(OSError, psutil.Error):
            if os.getsid(each.pid) == leader and (each.status() != psutil.STATUS_ZOMBIE or each.num_threads() > 1):
                yield each


def _disk_bytes(folder: Path) -> int:
    blocks = 0
    for name in WORKFLOW_FOLDERS:
        for parent, _, files in os.walk(folder / name):
            for file in files:
                with suppress(FileNotFoundError):
                    blocks += Path(parent, file).lstat().st_blocks
    return blocks * BLOCK_BYTES
