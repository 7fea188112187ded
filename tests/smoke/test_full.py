"""What only the full distribution does."""

import csv
import json

import pytest
from support.labels import labelled_documents, write_jsonl
from support.mining import pairs
from support.wikis import make_wiki
from support.workflow import QUICK, rows

pytestmark = pytest.mark.smoke
WIKI = make_wiki("en")


def run_workflow(installed, folder, *targets):
    for name, data in zip(("w-multistream.xml.bz2", "w-multistream-index.txt.bz2"), WIKI.multistream(), strict=True):
        (folder / name).write_bytes(data)
    config = {"languages": [], "corpora": {"en": {"language": "en", "dump": "w-multistream.xml.bz2"}}, **QUICK}
    (folder / "config.yaml").write_text(json.dumps(config))
    installed("abbrmine", "run", "--cores", "2", *targets)
    assert pairs(rows(folder / "results/en/dictionary.parquet")) >= {(short, long) for short, long, _ in WIKI.gold}


def test_the_whole_workflow(installed, tmp_path):
    run_workflow(installed, tmp_path)
    with (tmp_path / "results/auc.tsv").open() as file:
        areas = {row["system"]: float(row["auc"]) for row in csv.DictReader(file, delimiter="\t")}
    assert min(areas["alignment"], areas["extended"]) > 0.9
    installed("abbrmine", "run", "--report", "report.html")
    assert "curves.png" in (tmp_path / "report.html").read_text("utf-8")
    assert "--slurm-" in installed("abbrmine", "run", "--help").stdout  # the executor loads


def test_the_workflow_as_far_as_it_needs_no_torch(installed, tmp_path):
    run_workflow(installed, tmp_path, "results/en/dictionary.parquet")


def test_train(installed, tmp_path):
    write_jsonl(tmp_path / "labels.jsonl", labelled_documents(60))
    [unseen] = labelled_documents(1, seed=1)
    (tmp_path / "a.txt").write_text(unseen["text"])
    installed("abbrmine", "train", "labels.jsonl", "--out", "model.json")
    found = installed("abbrmine", "extract", "a.txt", "--method", "svm", "--model", "model.json", "--format", "jsonl")
    assert pairs(map(json.loads, found.stdout.splitlines())) == {tuple(unseen["pairs"][0])}
