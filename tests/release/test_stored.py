"""What users stored with the first release opens whole."""

import csv
import io
import json
import shutil

import pyarrow.parquet as pq
import pytest
import spacy
import yaml
from spacy.tokens import Doc
from support.mining import mine_files, pairs
from support.release import RELEASED, unpack
from support.workflow import jobs_in, rows, run

from abbrmine import Dictionary
from abbrmine.cli import main
from abbrmine.extractors.spacy_component import register_extensions

GLOSSARY = RELEASED / "glossary"


@pytest.mark.parametrize("path", [GLOSSARY, GLOSSARY / "dictionary.parquet"])
def test_every_cell_of_a_dictionary(path):
    stored, dictionary = pq.read_table(GLOSSARY / "dictionary.parquet"), Dictionary.load(path)
    assert [{name: getattr(entry, name) for name in stored.column_names} for entry in dictionary] == stored.to_pylist()
    assert list(dictionary.to_pandas()["long"]) == stored["long"].to_pylist()
    assert len(dictionary) == 6


def test_its_undefined_short_forms(capsys):
    assert main(["lookup", str(GLOSSARY), "QXR"]) == 1
    assert "is used in 2 documents but never defined" in capsys.readouterr().err


@pytest.mark.parametrize("form", ["csv", "tsv", "jsonl", "solr", "latex", "markdown", "skos"])
def test_exports_keep_all_that_they_had(form, capsys):
    assert main(["export", str(GLOSSARY), "--format", form]) == 0
    now, then = capsys.readouterr().out, (RELEASED / f"exports/{form}.txt").read_text("utf-8")

    def records(text):
        if form in ("csv", "tsv"):
            return list(csv.reader(io.StringIO(text), delimiter="," if form == "csv" else "\t"))
        return [list(json.loads(line).items()) if form == "jsonl" else line for line in text.splitlines()]

    for new, old in zip(records(now), records(then), strict=True):
        assert new[: len(old)] == old  # a later column goes at the end


def test_a_review_still_applies_beside_the_work_that_was_kept(tmp_path):
    out = unpack("kept-work", shutil.copytree(GLOSSARY, tmp_path / "glossary"))
    entries = mine_files([RELEASED / "reports"], out)
    assert pairs(entries) == pairs(rows(GLOSSARY / "dictionary.parquet"))
    assert {entry["short"] for entry in entries if entry["score"] == 1} == {"EZB", "kWh"}
    assert (out / "review.tsv").read_bytes() == (GLOSSARY / "review.tsv").read_bytes()
    assert not (out / ".work").exists()


def test_an_svm_model_finds_what_it_found(monkeypatch, capsys):
    monkeypatch.chdir(RELEASED)
    assert main(["extract", "reports", "--method", "svm", "--model", "svm.json", "--format", "jsonl"]) == 0
    stored = (RELEASED / "svm.jsonl").read_text("utf-8").splitlines()
    for now, then in zip(capsys.readouterr().out.splitlines(), stored, strict=True):
        assert json.loads(now).items() >= json.loads(then).items()


def test_a_serialised_doc():
    register_extensions()
    doc = Doc(spacy.blank("en").vocab).from_bytes((RELEASED / "doc.spacy").read_bytes())
    assert [(span.start, span._.long_form.text) for span in doc._.abbreviations] == [(4, "heat pump"), (9, "heat pump")]


@pytest.fixture
def finished(tmp_path):
    """A run of the first release, and its config."""
    return unpack("workflow", tmp_path), yaml.safe_load((tmp_path / "config.yaml").read_text())


def test_scorers_and_tables_give_the_predictions_and_areas_that_they_gave(finished):
    folder, _ = finished
    results = folder / "results/wiki"
    predictions, areas = rows(results / "predictions.parquet"), (results / "auc.tsv").read_text()
    again = "results/wiki/auc.tsv", "--rerun-triggers", "mtime", "--forcerun", "predict"
    assert {rule for rule, _ in jobs_in(run(*finished, *again))} == {"predict", "evaluate"}
    assert rows(results / "predictions.parquet") == [
        row | {"score": pytest.approx(row["score"])} for row in predictions
    ]
    assert (results / "auc.tsv").read_text() == areas


def test_a_results_folder_carries_on(finished):
    folder, _ = finished
    results = folder / "results"
    before = {name: rows(results / f"wiki/{name}.parquet") for name in ("gold", "dictionary")}
    files = set(results.rglob("*"))
    run(*finished, "all", "results/wiki/models/final/scorer.json")
    assert files <= set(results.rglob("*"))
    assert rows(results / "wiki/gold.parquet") == before["gold"]
    assert pairs(rows(results / "wiki/dictionary.parquet")) == pairs(before["dictionary"])
    assert "Nothing to be done" in run(*finished)
