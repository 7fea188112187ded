"""The kill and the memory limit, without Snakemake and without a real cgroup."""

import os
import sys

import pytest

from benchmarks.rehearsal import limit
from benchmarks.rehearsal.checks import check_run
from benchmarks.rehearsal.run import Record, is_time_to_kill, jobs_in


def started(rule, number):
    return f"localrule {rule}:\n    log: logs/{rule}.{number}.log\n    jobid: {number}\n    reason: Missing output\n"


def test_the_kill_waits_for_a_finished_shard_and_a_running_job():
    output = started("parse_dump", 1) + "Finished jobid: 1 (Rule: parse_dump)\n" + started("tokenise", 2)
    assert not is_time_to_kill(output)
    assert not is_time_to_kill(output := output + "Finished jobid: 2 (Rule: tokenise)\n")
    assert is_time_to_kill(output := output + started("tokenise", 3))
    assert jobs_in(output) == (["logs/parse_dump.1.log", "logs/tokenise.2.log"], ["logs/tokenise.3.log"])


@pytest.mark.parametrize(
    ("change", "passes"),
    [
        ({}, True),
        ({"oom_kills": 1}, False),
        ({"dump_requests": 2}, False),
        ({"running_at_kill": []}, False),
        ({"finished_at_kill": {"done.log": 0}}, False),
    ],
)
def test_the_check_of_a_run(tmp_path, change, passes):
    (log := tmp_path / "done.log").touch()
    killed = {"finished_at_kill": {log.name: log.stat().st_mtime_ns}, "running_at_kill": ["cut.log"]}
    record = Record(2, True, **{"peak_anonymous_bytes": 1, "dump_requests": 1, **killed, **change})
    assert all(finding.passed for finding in check_run(record, tmp_path)) == passes


@pytest.mark.skipif(sys.platform != "linux", reason="cgroups")
def test_a_limit_that_is_not_enforced_stops_the_rehearsal(tmp_path, monkeypatch):
    monkeypatch.setattr(limit, "CGROUPS", tmp_path / "cgroups")
    (own := limit.cgroup_of(os.getpid())).folder.mkdir(parents=True)
    own.limit_file.write_text("max\n")
    (fake := tmp_path / "systemd-run").write_text('#!/bin/sh\nwhile [ "$1" != sh ]; do shift; done\nexec "$@"\n')
    fake.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    with pytest.raises(SystemExit, match="No hard memory limit"), limit.memory_limit(10**9):
        pass
    assert list(own.folder.iterdir()) == [own.limit_file]
