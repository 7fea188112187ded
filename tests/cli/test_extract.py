import json
import subprocess
import sys
from unicodedata import normalize

import pytest

from abbrmine.cli import main
from abbrmine.cli.extract import run_extract
from abbrmine.errors import InputError

TEXT = "La Société des chemins de fer (SCF) a été créée.\n"


def test_formats(tmp_path, capsys):
    path = tmp_path / "=a.txt"
    path.write_text(TEXT, "utf-8")
    outputs = {}
    for form in ("table", "tsv", "jsonl"):
        assert main(["extract", str(path), "--format", form]) == 0
        outputs[form] = capsys.readouterr().out.splitlines()
    assert outputs["table"][2].split("  ")[0] == "SCF"
    assert outputs["tsv"][1].split("\t")[:7] == [str(path), "SCF", "Société des chemins de fer", "31", "34", "3", "29"]
    assert json.loads(outputs["jsonl"][0]).items() >= {"short": "SCF", "long_span": [3, 29]}.items()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_standard_input_as_windows_saves_it(encoding):
    command = [sys.executable, "-m", "abbrmine", "extract", "-", "--lang", "FR", "--format", "jsonl"]
    done = subprocess.run(command, input=TEXT.replace("\n", "\r\n").encode(encoding), capture_output=True, check=True)
    assert (
        json.loads(done.stdout).items()
        >= {"file": "-", "long": "Société des chemins de fer", "long_span": [3, 29]}.items()
    )


def test_a_bad_file_is_named_and_the_rest_go_on(tmp_path, capsys):
    (tmp_path / "a.jsonl").write_text(json.dumps({"id": "first", "text": TEXT}))
    (tmp_path / "b.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(100))
    assert (
        main(["extract", *(str(tmp_path / name) for name in ("gone.txt", "b.png", "a.jsonl")), "--format", "tsv"]) == 1
    )
    output = capsys.readouterr()
    assert "gone.txt cannot be opened" in output.err
    assert "b.png is not a text file" in output.err
    assert "first\tSCF" in output.out


def test_folders_columns_and_strictness(tmp_path, capsys):
    (tmp_path / "a.pdf").write_text("no PDF")
    (tmp_path / "b.csv").write_text(f"id,notes\nfirst,{TEXT}", "utf-8")
    options = {"lang": None, "method": "extended", "model": None, "form": "tsv", "text_column": "notes"}
    assert run_extract([str(tmp_path)], **options) == 1
    assert "first\tSCF" in capsys.readouterr().out
    with pytest.raises(InputError, match=r"a\.pdf is damaged"):
        run_extract([str(tmp_path)], **options, strict=True)


def test_offsets_slice_a_text_file_as_it_is_written(tmp_path, capsys):
    text = normalize("NFD", "  Été, 한글, ガス.\n" + TEXT.replace("des ", "des\n   "))
    (tmp_path / "a.txt").write_text(text, "utf-8")
    assert main(["extract", str(tmp_path / "a.txt"), "--format", "jsonl"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["long"], text[slice(*found["short_span"])]) == ("Société des chemins de fer", "SCF")
    assert text[slice(*found["long_span"])] == normalize("NFD", "Société des\n   chemins de fer")


@pytest.mark.parametrize("form", ["table", "tsv", "jsonl"])
def test_no_control_code_reaches_the_terminal(tmp_path, form):
    codes = "\x1b]0;title\x07\x9b31m\u202e"
    (tmp_path / f"{codes}.jsonl").write_text(json.dumps({"id": codes, "text": "A heat\x1b[2J pump\x9b (HP)."}))
    (tmp_path / f"{codes}.pdf").write_text("no PDF")
    (tmp_path / f"{codes}.txt").write_bytes(TEXT.encode("cp1252"))  # earns a warning
    done = subprocess.run(
        [sys.executable, "-m", "abbrmine", "extract", tmp_path, "--format", form], capture_output=True, text=True
    )
    assert "SCF" in done.stdout
    assert all(f"\\x1b]0;title\\x07\\x9b31m\\u202e.{suffix}" in done.stderr for suffix in ("pdf", "txt"))
    assert not set("\x1b\x07\x9b\u202e") & set(done.stdout + done.stderr)
    if form == "jsonl":
        assert json.loads(done.stdout.splitlines()[-1])["file"] == str(tmp_path / f"{codes}.txt")
