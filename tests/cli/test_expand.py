"""`abbrmine expand`. The texts are made up."""

import json
import subprocess
import sys

import pytest
from support.dictionaries import entry, write_dictionary

from abbrmine.cli import main

TEXT, EXPANDED = "Café QXR is full.\n\n  The QXR waits.\n", "Café QXR (quick exchange register) is full.\n\n  The QXR waits.\n"  # fmt: skip


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_dictionary(tmp_path / "g", [entry("QXR", "quick exchange register", 0.97)])
    (tmp_path / "a.txt").write_text(TEXT)

    def run(*arguments, status=0):
        assert main(["expand", *arguments]) == status
        return capsys.readouterr()

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_text_keeps_its_layout(run, tmp_path, encoding):
    (tmp_path / "a.txt").write_text(TEXT, encoding)
    assert run("a.txt", "--dictionary", "g").out == EXPANDED


@pytest.mark.parametrize(
    "sheet",
    ["QXR,quick exchange register\n", "quick exchange register\tQXR\n", "Our terms\n\nMeaning;Abbreviation\nquick exchange register;QXR\n"],
)  # fmt: skip
def test_a_sheet_is_a_dictionary(run, tmp_path, sheet):
    (tmp_path / "ours.csv").write_text(sheet)
    assert run("a.txt", "--dictionary", "ours.csv").out == EXPANDED


def test_the_general_dictionary_can_be_turned_off(run, tmp_path):
    (tmp_path / "a.txt").write_text("USB cable")
    assert run("a.txt").out.lower() == "usb (universal serial bus) cable\n"
    assert run("a.txt", "--no-general").out == "USB cable\n"


def test_rows_are_uses(run):
    rows = list(map(json.loads, run("a.txt", "--dictionary", "g", "--format", "jsonl").out.splitlines()))
    assert [(row["file"], TEXT[slice(*row["span"])], row["long"], row["source"]) for row in rows] == [
        ("a.txt", "QXR", "quick exchange register", "dictionary")
    ] * 2


def test_chunks_keep_their_other_fields(run, tmp_path):
    chunks = [{"id": 7, "text": TEXT, "meta": {"QXR": [1.5, None]}}, {"id": 8, "text": ""}, {"id": 9, "text": TEXT}]
    (tmp_path / "a.jsonl").write_text("".join(json.dumps(chunk) + "\n" for chunk in chunks))
    lines = run("a.jsonl", "--dictionary", "g").out.splitlines()
    assert list(map(json.loads, lines)) == [chunk | {"text": chunk["text"] and EXPANDED} for chunk in chunks]
    row = json.loads(run("a.jsonl", "--format", "jsonl").out.splitlines()[0])
    assert (row["id"], row["meta"], "text" in row) == (7, chunks[0]["meta"], False)


def test_a_piped_chunk_is_answered_before_the_next_arrives(run):
    command = [sys.executable, "-m", "abbrmine", "expand", "-", "--dictionary", "g", "--no-general"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:
        for number in range(2):
            print(json.dumps({"n": number, "text": TEXT}), file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline()) == {"n": number, "text": EXPANDED}
    assert process.returncode == 0


def test_bad_input_is_named_and_the_rest_is_done(run, tmp_path):
    done = run("gone.txt", "a.txt", "--dictionary", "g", status=1)
    assert (done.out, "gone.txt" in done.err) == (EXPANDED, True)
    (tmp_path / "empty.csv").write_text("")
    for dictionary in ("nowhere", "empty.csv"):
        done = run("a.txt", "--dictionary", dictionary, status=1)
        assert (done.out, dictionary in done.err) == ("", True)
