import json
import sys

import pytest

from abbrmine.cli import demo, main

STOPPED = 7
SCHEDULING = """
SNAKEMAKE
=========
  Host: here

Building DAG of jobs...
Job stats:
job          count
---------  -------
tokenise        10

"""
JOB = """Select jobs to execute...
[Sun Dec  6 07:47:32 2026]
localrule tokenise:
    jobid: 6
abbrmine (demo): a warning
Finished jobid: 6 (Rule: tokenise)
{} of 10 steps (10%) done
"""
FAILURE = """Error in rule evaluate:
    log: results/demo/logs/evaluate.log
Something never seen before
"""


def imitate_snakemake(monkeypatch, output="", status=STOPPED):
    script = f"import sys; sys.stderr.write({output!r}); sys.exit({status})"
    monkeypatch.setattr(demo, "snakemake_command", lambda _: [sys.executable, "-S", "-c", script])


@pytest.fixture
def config(tmp_path, monkeypatch):
    """Where a demo writes its config, with a Snakemake that stops at once."""
    imitate_snakemake(monkeypatch)
    return tmp_path / "demo.json"


@pytest.mark.parametrize(
    "content",
    ["", "notes", "[1]", '{"corpora": {"demo": {"dump": 1}}}', json.dumps(demo.demo_config() | {"seed": 1}), json.dumps(demo.demo_config()).replace("enwiki", "mine")],
    ids=["empty", "text", "list", "other", "added setting", "other dump"],
)  # fmt: skip
def test_a_users_file_is_kept(config, capsys, content):
    config.write_text(content)
    assert main(["demo", "--out", str(config.parent)]) == 1
    assert config.read_text() == content
    assert "would be overwritten" in capsys.readouterr().err


def test_its_own_file_is_renewed_when_gensim_has_moved(config):
    assert main(["demo", "--out", str(config.parent)]) == STOPPED
    config.write_text(config.read_text().replace("/gensim/", "/elsewhere/gensim/"))
    assert main(["demo", "--out", str(config.parent)]) == STOPPED
    assert json.loads(config.read_text()) == demo.demo_config()


@pytest.mark.parametrize("arguments", [[], ["--cores", "2"], ["-c2"]], ids=str)
def test_scheduling_becomes_progress_and_all_else_is_shown(tmp_path, monkeypatch, capfd, arguments):
    imitate_snakemake(monkeypatch, SCHEDULING + "".join(map(JOB.format, range(1, 6))) + FAILURE)
    assert main(["demo", "--out", str(tmp_path), *arguments]) == STOPPED
    progress = [f"abbrmine: {done} of 10 steps done" for done in (2, 4)]
    assert capfd.readouterr().err.splitlines()[1:] == ["abbrmine (demo): a warning", *progress, *FAILURE.splitlines()]


def test_other_arguments_get_snakemakes_own_answer(tmp_path, monkeypatch, capfd):
    imitate_snakemake(monkeypatch, SCHEDULING, status=0)
    assert main(["demo", "--out", str(tmp_path), "--dry-run"]) == 0
    assert capfd.readouterr().err == SCHEDULING
