"""`abbrmine mine` loses neither a user's files nor its own finished work, however it ends."""

import errno
import os
import pty
import resource
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support.mining import mine_files, pairs, write_jsonl

from abbrmine import Dictionary
from abbrmine.cli import main
from abbrmine.miner.proposals import sightings
from abbrmine.readers import copies

HP = ("HP", "heat pump")
# Parts and shards so small that workers get them; and a shell's & would have Ctrl-C ignored.
SMALL_PARTS = """import signal, sys; from abbrmine import cli; from abbrmine.pipeline import local, reading
signal.signal(signal.SIGINT, signal.default_int_handler); local._SHARD_BYTES = 300; reading._PART_BYTES = 1
sys.exit(cli.main())"""


@pytest.fixture
def docs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/a.txt").write_text("We fitted a heat pump (HP). The gross domestic product (GDP) rose.")
    return tmp_path / "docs"


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_a_way_through_a_missing_folder_leads_to_the_glossary_and_its_review(docs, tmp_path):
    mine_files([docs], tmp_path / "glossary")
    (tmp_path / "glossary/review.tsv").write_text("verdict\tshort\tlong\nno\tGDP\t\n")
    assert main(["mine", "docs", "--out", "build/../glossary"]) == 0
    assert [entry.short for entry in Dictionary.load("glossary")] == ["HP"]
    (docs / "bad.pdf").write_text("no PDF")
    before = contents(tmp_path)
    for out in ("build/../glossary", "new/deep/out"):
        assert main(["mine", "docs", "--strict", "--out", out]) == 1
        assert contents(tmp_path) == before


@pytest.mark.parametrize("text", ["A heat pump (HP).", " "])
def test_the_users_own_work_folder_stays(docs, tmp_path, text):
    (docs / "a.txt").write_text(text)
    for name in ("notes.txt", "lock", "0123456789abcdef0123.json", "0123456789abcdef0123/tokens/0.parquet"):
        (tmp_path / "proj/.work" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "proj/.work" / name).write_text("mine")
    before = contents(tmp_path / "proj/.work")
    assert main(["mine", "docs", "--out", "proj"]) == text.isspace()
    assert contents(tmp_path / "proj/.work") == before


def test_another_programs_files_are_not_overwritten_but_our_damaged_ones_are(docs, tmp_path, capsys):
    out = tmp_path / "out"
    out.mkdir()
    (out / "glossary.html").write_text("<h1>My own glossary</h1>")
    pq.write_table(pa.table({"word": ["own"]}), out / "dictionary.parquet")
    for name in ("dictionary.parquet", "glossary.html"):
        before = contents(out)
        assert main(["mine", "docs", "--out", "out"]) == 1
        assert f"{name} is not abbrmine's" in capsys.readouterr().err
        assert contents(out) == before
        (out / name).unlink()
    entries = mine_files([docs], out)
    os.truncate(out / "dictionary.parquet", 100)
    assert mine_files([docs], out) == entries


@pytest.mark.parametrize("name", ["run-10:00", "s3:x", os.fsdecode(b"caf\xe9")])
def test_any_name_serves_as_a_folder(docs, tmp_path, capfd, name):
    (tmp_path / name).mkdir()
    with (tmp_path / name / "in.parquet").open("wb") as file:
        pq.write_table(pa.table({"text": ["A solid state drive (SSD)."]}), file)
    assert main(["mine", "docs", f"{name}/in.parquet", "--out", f"{name}/out", "--quiet"]) == 0
    assert main(["export", f"{name}/out", "--format", "solr"]) == 0
    assert "SSD, solid state drive" in capfd.readouterr().out
    assert len(Dictionary.load(f"{name}/out")) == 3


def test_pipes_and_descriptors_are_read_when_workers_read(docs, tmp_path):
    (tmp_path / "b.txt").write_text("Read only memory (ROM) keeps.")
    script = f'"{sys.executable}" -c "$0" mine docs <(echo "A $1 drive (SSD).") /dev/stdin --out out --cores 2 --keep-work < b.txt'
    for words in ("solid state", "small spare"):
        subprocess.run(["bash", "-c", script, SMALL_PARTS, words], check=True)
        found = {entry.short: entry.long for entry in Dictionary.load("out")}
        assert (found["SSD"], found["ROM"], found["HP"]) == (f"{words} drive", "Read only memory", "heat pump")


@pytest.fixture
def many(tmp_path):
    texts = [f"The {a}orth {b}iver Trust ({a}{b}T) met in year {n}." for n in range(3) for a in "BFN" for b in "DLR"]
    (tmp_path / "in").mkdir()
    for number, text in enumerate(texts):
        write_jsonl(tmp_path / f"in/{number:02}.jsonl", [text])
    return tmp_path / "in"


def workers_of(process):
    return [child for child in psutil.Process(process.pid).children() if "LokyProcess" in " ".join(child.cmdline())]


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE


@pytest.mark.parametrize(
    ("victim", "sign", "after", "status", "message"),
    [
        ("group", signal.SIGINT, "*/extended/sightings/[0-9]*", 130, "stopped. Run the same command to go on"),
        ("parent", signal.SIGTERM, "*/tokens/[0-9]*", 143, "stopped. Run the same command to go on"),
        ("parent", signal.SIGKILL, "*/tokens/[0-9]*", -9, ""),
        ("worker", signal.SIGKILL, "abbrmine-*.json", 1, "a worker was killed"),
    ],
)
def test_a_stopped_run_leaves_no_worker_and_resumes(many, tmp_path, victim, sign, after, status, message):
    out = tmp_path / "out"
    start = [sys.executable, "-c", SMALL_PARTS, "mine", many, "--out", out, "--cores", "2", "--quiet"]
    with subprocess.Popen(start, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        while not list(out.glob(f".work/{after}")):
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.002)
        workers = workers_of(process)
        os.kill({"group": -process.pid, "parent": process.pid, "worker": workers[0].pid}[victim], sign)
        printed = process.communicate(timeout=60)[1]  # it ends when all who share the pipe have
    assert (process.returncode, message in printed, "Traceback" in printed) == (status, True, False)
    assert len(workers) == 2
    assert not any(map(is_running, workers))
    assert list(out.iterdir()) == [out / ".work"]
    done = {path: path.stat().st_mtime_ns for path in out.glob(f".work/{after}")}
    subprocess.run([*start, "--keep-work"], check=True)
    assert done
    assert {path: path.stat().st_mtime_ns for path in done} == done
    assert len(mine_files([many], tmp_path / "whole")) == 9
    assert (out / "dictionary.parquet").read_bytes() == (tmp_path / "whole/dictionary.parquet").read_bytes()


def test_lack_of_memory_is_explained_and_the_run_resumes(docs, tmp_path, monkeypatch, capsys):
    with monkeypatch.context() as patched:
        patched.setattr(sightings, "block_sightings", lambda *_: bytes(1 << 60))
        assert main(["mine", "docs", "--out", "out"]) == 1
    assert "not enough memory" in capsys.readouterr().err
    assert HP in pairs(mine_files(["docs"], Path("out")))
    assert "Splitting words (done before)" in capsys.readouterr().err


def test_a_full_disk_is_named_and_the_last_glossary_stays(docs, tmp_path):
    entries = mine_files([docs], tmp_path / "out")
    done = subprocess.run(
        [sys.executable, "-B", "-m", "abbrmine", "mine", "docs", "--out", "out"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("abbrmine: error: out/.work/abbrmine-")
    assert "is full" in done.stderr
    assert pq.read_table(tmp_path / "out/dictionary.parquet").to_pylist() == entries


def test_a_full_disk_is_not_laid_to_the_file_being_read(docs, tmp_path, monkeypatch, capsys):
    def fill(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    subprocess.run(["tar", "cf", "docs.tar", "docs"], check=True)
    monkeypatch.setattr(copies.shutil, "copyfileobj", fill)
    assert main(["mine", "docs", "docs.tar", "--out", "out"]) == 1
    assert "a.txt cannot be written" in capsys.readouterr().err


def test_a_terminal_gets_one_bar_for_the_whole_run(docs):
    ours, theirs = pty.openpty()
    os.set_blocking(ours, False)
    environment = os.environ | {"TQDM_NCOLS": "80", "TQDM_NROWS": "24"}
    subprocess.run(
        [sys.executable, "-m", "abbrmine", "mine", "docs", "--out", "out"], stderr=theirs, env=environment, check=True
    )
    shown = b"".join(iter(lambda: read_or_nothing(ours), b"")).decode()
    percentages = [int(line.partition("%")[0].split()[-1]) for line in shown.split("\r") if "% |" in line]
    assert percentages == sorted(percentages)
    assert percentages[0] < 10 < 90 < percentages[-1]


def read_or_nothing(descriptor):
    with suppress(BlockingIOError):
        return os.read(descriptor, 4096)
    return b""
