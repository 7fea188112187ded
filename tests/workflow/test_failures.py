import bz2
import os
import signal
import subprocess
import time

import pytest
from support.wikis import make_wiki
from support.workflow import command, jobs_in, rows, run

# Rules with one job for a corpus of one shard.
ONCE = (
    "parse_dump",
    "tokenise",
    "find_mentions",
    "merge_mentions",
    "train_cbow",
    "train_lsa",
    "build_features",
    "find_sightings",
)


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({}, "there is nothing to do"),
        ({"lsa": {"dimension": 5}}, "test.json: correct these settings"),
        ({"corpora": {"a": {"language": "en", "documents": "gone.jsonl"}}}, "gone.jsonl does not exist"),
    ],
)
def test_a_bad_config_stops_before_any_job(tmp_path, config, message):
    output = run(tmp_path, {"languages": [], **config}, "--dry-run", succeeds=False)
    assert message in output
    assert "Traceback" not in output


def test_a_missing_file_given_by_an_option_is_not_laid_to_the_config_files_alone(tmp_path):
    typed = "corpora={a: {language: en, documents: gone.jsonl}}"
    output = run(tmp_path, {"languages": []}, "--dry-run", "--config", typed, succeeds=False)
    assert "test.json or --config: corpora.a.documents: gone.jsonl does not exist" in output


def test_bad_corpora_are_named_leave_no_partial_output_and_spare_the_rest(tmp_path):
    files = {
        "cut": ("dump", bz2.compress(make_wiki("en").xml())[:-200], "cut.in is truncated"),
        "malformed": ("documents", b'{"text": "a"}\n{"text"\n', "malformed.in, line 2: not valid JSON"),
        "empty": ("documents", b'\n{"text": " "}\n', "empty.in holds no text: the corpus is empty"),
        "dull": ("documents", b'{"text": "nothing is abbreviated"}', ""),
    }
    corpora = {}
    for name, (kind, content, _) in files.items():
        (tmp_path / f"{name}.in").write_bytes(content)
        corpora[name] = {"language": "en", kind: f"{name}.in"}
    output = run(tmp_path, {"languages": [], "corpora": corpora}, succeeds=False)
    assert all(message in output for _, _, message in files.values())
    assert "Traceback" not in output
    left = {str(path.relative_to(tmp_path / "results")) for path in tmp_path.rglob("*.parquet")}
    assert {path for path in left if not path.startswith("dull")} == {"empty/documents/0.parquet"}
    assert rows(tmp_path / "results/dull/dictionary.parquet") == []


def test_a_killed_run_resumes_to_the_same_results(project, tmp_path):
    whole = {"language": "en", "dump": str(project.folder / "w-multistream.xml.bz2")}
    config, finished = project.config | {"corpora": {"whole": whole}}, set()
    for stage in ("tokenise.0", "train_cbow", "train_alignment.fold1", "predict"):
        log = tmp_path / f"results/whole/logs/{stage}.log"
        with subprocess.Popen(
            command(tmp_path, config),
            cwd=tmp_path,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        ) as process:
            while not log.exists():  # a job opens its log as it starts work
                assert process.poll() is None, process.stderr.read()
                time.sleep(0.005)
            os.killpg(process.pid, signal.SIGKILL)
            output = process.stderr.read()
        assert not finished & {rule for rule, _ in jobs_in(output)}
        finished |= {rule for rule in ONCE if f"(Rule: {rule})" in output}
        run(tmp_path, config, "--unlock")
    assert not finished & {rule for rule, _ in jobs_in(run(tmp_path, config))}
    assert {"parse_dump", "tokenise", "train_cbow", "build_features"} <= finished
    for name in ("predictions.parquet", "dictionary.parquet"):
        assert rows(tmp_path / "results/whole" / name) == rows(project.results / "whole" / name)
    assert not list((tmp_path / "results").rglob(".*"))
