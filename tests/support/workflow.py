"""Running the workflow as a user does."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet as pq

ROOT = Path(__file__).parent.parent.parent
QUICK = {"cbow": {"dimensions": 20, "threads": 1}, "lsa": {"dimensions": 20}, "evaluation": {"samples": 100}}


def command(folder, config, *arguments, root=ROOT):
    (folder / "test.json").write_text(json.dumps(config))
    start = [sys.executable, "-m", "snakemake", "--snakefile", str(root / "Snakefile"), "--directory", str(folder)]
    return [*start, "--configfile", str(folder / "test.json"), "--cores", "2", *arguments]


def run(folder, config, *arguments, root=ROOT, succeeds=True):
    """Return all that the run printed."""
    done = subprocess.run(
        command(folder, config, *arguments, root=root),
        cwd=folder,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    assert (done.returncode == 0) == succeeds, done.stdout[-5000:]
    return done.stdout


def jobs_in(output):
    """The (rule, corpus) of each job that a run, or a dry run, lists."""
    blocks = re.findall(r"(?m)^ *(?:local)?rule (\w+):\n((?: +\w+: .*\n)+)", output)
    return [
        (rule, (re.findall(r"wildcards: corpus=(\w+)", body) or [None])[0]) for rule, body in blocks if rule != "all"
    ]


def rows(path):
    """A missing feature is None, since NaN equals nothing."""
    return [
        {name: value if value == value else None for name, value in row.items()}
        for row in pq.read_table(path).to_pylist()
    ]
