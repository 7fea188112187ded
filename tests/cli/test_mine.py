"""`abbrmine mine` as a command."""

import gzip
from unicodedata import normalize

import pytest
from filelock import FileLock
from support.documents import docx, paragraph, pdf, saved
from support.mining import mine_files, pairs

from abbrmine.cli import main
from abbrmine.miner.proposals import sightings
from abbrmine.pipeline import reading
from abbrmine.pipeline.stages import STAGES

HP, GDP = ("HP", "heat pump"), ("GDP", "gross domestic product")


@pytest.fixture
def reports(tmp_path):
    folder = tmp_path / "reports"
    folder.mkdir()
    (folder / "a.txt").write_text("We fitted a heat\npump (HP) last year.\fThen the gross domestic product (GDP) rose.")
    return folder


def test_from_a_folder_to_lookup_and_export(reports, tmp_path, capsys):
    out = tmp_path / "out"
    entries = mine_files([reports], out)
    assert {entry["short"]: entry["evidence"][0]["page"] for entry in entries} == {"HP": 1, "GDP": 2}
    assert sorted(path.name for path in out.iterdir()) == [
        "dictionary.parquet",
        "glossary.html",
        "review.tsv",
        "senses.parquet",
        "undefined.parquet",
    ]
    printed = capsys.readouterr()
    assert not printed.out
    assert "found 2 entries" in printed.err
    assert all(stage.title in printed.err for stage in STAGES.values())
    assert "\r" not in printed.err  # no progress bar in a pipe
    assert main(["lookup", str(out), "gdp"]) == 0
    assert "a.txt, page 2: Then the gross domestic product (GDP) rose." in capsys.readouterr().out
    assert main(["export", str(out), "--format", "SOLR"]) == 0
    assert "HP, heat pump" in capsys.readouterr().out


@pytest.mark.parametrize("out", ["glossary", "."])
def test_hidden_files_and_glossaries_are_not_mined(reports, out):
    (reports / ".draft.txt").write_text("A secret plan (SP).")
    mine_files([reports], reports / "earlier")
    first = mine_files([reports], reports / out)
    assert pairs(first) == {HP, GDP}
    assert {entry["documents"] for entry in first} == {1}
    assert mine_files([reports], reports / out) == first


def test_a_bad_file_is_counted_or_with_strict_fatal_and_the_last_glossary_stays(reports, tmp_path, capsys, caplog):
    (reports / "b.pdf").write_bytes(b"%PDF-1.4 and no more")
    assert pairs(mine_files([reports], tmp_path / "out")) == {HP, GDP}
    assert "b.pdf" in caplog.text
    assert "could not read 1 file" in capsys.readouterr().err
    before = (tmp_path / "out/dictionary.parquet").read_bytes()
    assert main(["mine", str(reports), "--out", str(tmp_path / "out"), "--strict"]) == 1
    assert "b.pdf" in capsys.readouterr().err
    assert (tmp_path / "out/dictionary.parquet").read_bytes() == before


@pytest.mark.parametrize(
    ("files", "out", "message"),
    [
        ({}, "out", "has no documents"),
        ({"a.png": "x"}, "out", "Only .png files"),
        ({"a.txt": " "}, "out", "no file holds text"),
        ({"a.txt": "x"}, "in/a.txt", "is a file"),
        ({"glossary.html": "<p>Mine (MI)</p>"}, "in", "would be overwritten"),
    ],
)
def test_refusals(tmp_path, capsys, files, out, message):
    (tmp_path / "in").mkdir()
    for name, text in files.items():
        (tmp_path / "in" / name).write_text(text)
    assert main(["mine", str(tmp_path / "in"), "--out", str(tmp_path / out)]) == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_two_runs_do_not_share_a_folder(reports, tmp_path, capsys):
    (tmp_path / "out/.work").mkdir(parents=True)
    with FileLock(tmp_path / "out/.work/abbrmine.lock"):
        assert main(["mine", str(reports), "--out", str(tmp_path / "out")]) == 1
    assert "another run" in capsys.readouterr().err


def test_verdicts_apply_on_every_run_and_their_file_is_left_alone(reports, tmp_path):
    out = tmp_path / "out"
    mine_files([reports], out)
    sheet = (out / "review.tsv").read_text("utf-8-sig").replace("\n\tHP\t", "\nno\tHP\t") + "yes\tkWh\tkilowatt hour\n"
    (out / "review.tsv").write_text(sheet, "utf-16")
    for _ in range(2):
        assert pairs(mine_files([reports], out)) == {GDP, ("kWh", "kilowatt hour")}
        assert (out / "review.tsv").read_text("utf-16") == sheet


def test_kept_work_is_used_again_until_a_file_changes(reports, tmp_path, monkeypatch):
    first = mine_files([reports], tmp_path / "out", "--keep-work")
    with monkeypatch.context() as patched:
        patched.setattr(reading, "import_documents", pytest.fail)
        patched.setattr(sightings, "find_sightings", pytest.fail)
        assert mine_files([reports], tmp_path / "out", "--keep-work") == first
    (reports / "a.txt").write_text("A heat pump (HP).")
    assert pairs(mine_files([reports], tmp_path / "out")) == {HP}
    assert not (tmp_path / "out/.work").exists()


def test_every_format_and_encoding_gives_the_same_dictionary(tmp_path):
    lines = [
        "Am Montag tagt, wie in jedem Jahr, die Europäische",
        "Zentralbank (EZB), und dann tagt die Gesellschaft für",
        "Informatik, kurz GI, auch.",
    ]
    text = " ".join(lines)
    files = {
        "a.txt": normalize("NFD", "\r\n".join(lines)).encode("utf-16"),
        "b.txt.gz": gzip.compress(text.encode("cp1252")),
        "c.md": text.replace("EZB", "**EZB**"),
        "d.html": f"<p>{text.replace('ä', '&auml;')}</p><script>var x = 'Heat Pump (HP)'</script>",
        "e.pdf": pdf(lines),
        "f.docx": docx(paragraph(text)),
        "g.csv": f'\ufeffid;text\r\n1;"{text}"\r\n',
    }
    results = [mine_files([saved(tmp_path, name, content)], tmp_path / name[0]) for name, content in files.items()]
    assert pairs(results[0]) == {("EZB", "Europäische Zentralbank"), ("GI", "Gesellschaft für Informatik")}
    assert len({tuple((entry["short"], entry["long"], entry["score"]) for entry in each) for each in results}) == 1
