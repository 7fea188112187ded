import pandas as pd
from support.labels import bioc, labelled_documents, write_jsonl
from support.workflow import run


def test_both_experiments(tmp_path):
    write_jsonl(tmp_path / "one.jsonl", labelled_documents(80))
    (tmp_path / "two.xml").write_bytes(bioc(labelled_documents(80, seed=1)))
    sets = {"ab3p": None, "bioadi": None, "one": "one.jsonl", "two": "two.xml"}
    run(tmp_path, {"languages": [], "svm": {"labelled": sets}}, "svm")
    table = pd.read_csv(tmp_path / "results/svm/experiments.tsv", sep="\t")
    scores = table.pivot(index=["experiment", "trained_on", "tested_on"], columns="method", values="f1")
    assert list(scores.index) == [
        ("split", "one", "one"),
        ("split", "two", "two"),
        ("transfer", "one", "two"),
        ("transfer", "two", "one"),
    ]
    assert scores["svm"].min() > 0.9
