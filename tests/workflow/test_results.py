import csv

import pytest
from support.mining import mine_files
from support.workflow import rows, run

from abbrmine.evaluation.evaluate import SYSTEMS
from abbrmine.pipeline.run_times import chart_html, run_times

UNLABELLED = ["candidates", "features", "proposals", "extended/features"]


def table(path):
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file, delimiter="\t"))


@pytest.mark.parametrize(
    "name", ["gold", *UNLABELLED, "predictions", "curves", "dictionary", "senses", "senses/assigned"]
)
def test_two_seeded_runs_agree_whatever_their_shard_counts(project, name):
    whole = rows(project.results / "whole" / f"{name}.parquet")
    assert whole
    assert rows(project.results / "sharded" / f"{name}.parquet") == whole


@pytest.mark.parametrize("name", UNLABELLED)
def test_the_gold_changes_no_candidate_or_feature(project, name):
    assert len(rows(project.results / "tiny/gold.parquet")) == 2
    assert rows(project.results / "tiny" / f"{name}.parquet") == rows(project.results / "whole" / f"{name}.parquet")


def test_public_columns(project):
    def columns(name):
        return " ".join(rows(project.results / "whole" / f"{name}.parquet")[0])

    assert columns("gold") == " ".join(table(project.results / "whole/gold.tsv")[0]) == "short long source"
    assert columns("predictions") == "system short long fold score"
    assert columns("dictionary") == "short long score documents variants evidence share"
    assert columns("senses").startswith("short long")
    assert " ".join(table(project.results / "auc.tsv")[0]) == "corpus system auc low high recall p_value"


def test_gold_too_small_says_so_and_stops_nothing(project):
    assert "(tiny): the gold is too small for 3 folds" in project.output
    assert "tiny: the gold is too small for 3 folds" in (project.results / "auc.md").read_text("utf-8")
    scored = {(row["corpus"], row["system"]) for row in table(project.results / "auc.tsv") if row["auc"]}
    assert {system for corpus, system in scored if corpus == "tiny"} == {*SYSTEMS[:2], "extended"}
    assert {system for corpus, system in scored if corpus == "whole"} == set(SYSTEMS)
    assert rows(project.results / "tiny/dictionary.parquet")


def test_a_corpus_without_gold_gets_a_dictionary_that_the_filters_do_not_touch(project):
    entries = {entry["short"]: entry for entry in rows(project.results / "plain/dictionary.parquet")}
    assert {short: entry["long"] for short, entry in entries.items()} == {
        "UN": "United Nations",
        "Kfz": "Kraftfahrzeug",
    }
    sentence = {"sentence": "The United Nations (UN) own a Kraftfahrzeug (Kfz).", "sentence_start": 7}
    spans = {"short_start": 27, "short_end": 29, "long_start": 11, "long_end": 25}
    assert entries["UN"]["evidence"] == [{"document": "n", **sentence, **spans, "page": None}]
    assert "Kraftfahrzeug" in (project.results / "plain/glossary.html").read_text("utf-8")


def test_the_dictionary_is_ranked_and_its_evidence_slices_the_documents(project):
    texts = {
        row["id"]: row["text"] for part in project.results.glob("sharded/documents/*.parquet") for row in rows(part)
    }
    entries = rows(project.results / "sharded/dictionary.parquet")
    assert [entry["score"] for entry in entries] == sorted((entry["score"] for entry in entries), reverse=True)
    assert {(entry["short"], entry["long"]) for entry in entries[:45]} == {pair[:2] for pair in project.wiki.gold}
    for entry in entries:
        [place] = entry["evidence"]
        text = texts[place["document"]]
        assert text[place["short_start"] : place["short_end"]] == entry["short"]
        assert text[place["long_start"] : place["long_end"]] == entry["long"]
        assert text.startswith(place["sentence"], place["sentence_start"])


def test_the_report_holds_the_tables_curves_glossaries_and_run_times(project):
    run(project.folder, project.config, "--report", "report.html", root=project.root)
    report = (project.folder / "report.html").read_text("utf-8")
    assert all(name in report for name in ("Tables 1 and 2", "curves.png", "gold.tsv", "Run times by rule"))
    assert all(f"results/{corpus}/glossary.html" in report for corpus in project.config["corpora"])


def test_run_times_add_up_from_whatever_logs_there_are(tmp_path):
    logs = {
        "new": '12:00 no cost yet\n12:01 cost {"cpu_seconds": 9, "wall_seconds": 2}\n',
        "old": '12:01 cost {"cpu_seconds": 3, "peak_mb": 1}\n',
        "cut": "12:00 started\n",
    }
    for name, text in logs.items():
        (tmp_path / name).write_text(text)
    jobs = [("parse", "en", tmp_path / name) for name in (*logs, "deleted")] + [("plot", "de", tmp_path / "new")]
    assert run_times(jobs).to_dict("split") == {
        "index": ["plot", "parse"],
        "columns": ["de", "en"],
        "data": [[2, 0], [0, 5]],
    }
    assert "No job's log" in chart_html(run_times(jobs[2:4]))


def test_a_filled_sheet_corrects_the_curve(project):
    """With a gold that swaps every third expansion for the wrong one, the right ones are false positives."""
    wrong = {
        row["short"]: row["long"] for row in rows(project.results / "whole/candidates.parquet") if not row["defined"]
    }
    gold = [
        (short, long if number % 3 else wrong.get(short, long))
        for number, (short, long, _) in enumerate(sorted(project.wiki.gold))
    ]
    (project.folder / "noisy.tsv").write_text("short\tlong\n" + "".join(f"{short}\t{long}\n" for short, long in gold))
    noisy = {"language": "en", "documents": "same.jsonl", "gold": "noisy.tsv"}
    config = project.config | {
        "corpora": {"noisy": noisy},
        "judging": {"levels": 2, "systems": ["schwartz_hearst", "alignment"]},
    }
    folder, start = project.results / "noisy/judging", (project.folder, config)
    targets = "results/noisy/judging/sample.tsv", "results/noisy/judging/corrected.png"
    assert "judged/noisy.tsv does not exist" in run(*start, *targets, root=project.root, succeeds=False)

    sample = table(folder / "sample.tsv")
    assert not {(row["short"], row["long"]) for row in sample} & set(gold)
    right = [row["id"] for row in sample if row["long"] != wrong.get(row["short"])]
    verdicts = {row["id"]: "correct" if row["id"] in right[3:] else "incorrect" for row in sample}
    (project.folder / "judged").mkdir()
    (project.folder / "judged/noisy.csv").write_text(
        "id;verdict\n" + "".join(f"{name};{word}\n" for name, word in verdicts.items())
    )
    run(*start, *targets, root=project.root)
    # Schwartz–Hearst ties 45 pairs, 15 of them unlisted, and 3 of those were judged wrong: 1 − 15/45 × 3/15.
    first = table(folder / "corrected.tsv")[0]
    assert list(first.values()) == ["schwartz_hearst", "1", "0.6667", "0.6667", "12", "3", "0.9333"]
    assert (folder / "corrected.png").read_bytes().startswith(b"\x89PNG")


def test_mine_and_the_workflow_give_the_same_glossary(project, tmp_path):
    documents = str(project.folder / "same.jsonl")
    run(tmp_path, {"languages": [], "corpora": {"own": {"language": "en", "documents": documents, "shards": 2}}})
    assert len(mine_files([documents], tmp_path / "mined", "--lang", "en")) >= 45
    for name in ("dictionary.parquet", "undefined.parquet"):
        assert rows(tmp_path / "mined" / name) == rows(tmp_path / "results/own" / name)


def test_the_gold_is_counted_by_source(project):
    [row] = [row for row in table(project.results / "gold_statistics.tsv") if row["corpus"] == "whole"]
    assert list(row.values()) == ["whole", "45", "22", "23", "0", "0", "45", "45"]
