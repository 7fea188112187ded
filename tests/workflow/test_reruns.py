import os
from contextlib import contextmanager

import pytest
from support.workflow import jobs_in, rows, run

TABLES = {"join_auc", "write_tables"}
EVALUATION = {"evaluate", "plot_curves", *TABLES}
COMBINERS = {"train_combiners", "predict", *EVALUATION}
MODELS = {"label_candidates", "train_alignment", *COMBINERS}
LISTS = {"build_dictionary", "write_glossary"}
DICTIONARY = {"score_entries", "index_entries", "find_uses", "assign_senses", *LISTS}
EXTENDED = {"label_proposals", "train_extended", "predict", *DICTIONARY, *EVALUATION}
EMBEDDED = {"build_features", "build_extended_features", *MODELS, *EXTENDED}
COUNTS = {"index_pairs", "count_shard", "sum_counts"}
GOLD = {"build_gold", "export_gold", "keep_cooccurring", "gold_statistics", "join_gold_statistics", *COUNTS}


def pending(project, *arguments, **settings):
    return jobs_in(run(project.folder, project.config | settings, "--dry-run", *arguments, root=project.root))


@contextmanager
def edited(path, addition):
    content, times = path.read_bytes(), path.stat()
    path.write_bytes(content + addition)
    try:
        yield
    finally:
        path.write_bytes(content)
        os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))


def test_a_second_run_does_nothing_even_after_a_reinstall(project):
    with edited(project.root / "workflow/scripts/run_stage.py", b""):
        assert "Nothing to be done" in run(project.folder, project.config, root=project.root)


@pytest.mark.parametrize(
    ("settings", "rules"),
    [
        ({"lsa": {"dimensions": 21}}, {"train_lsa", *EMBEDDED}),
        ({"candidates": {"threshold": 0.1}}, {"merge_mentions", "build_features", *COUNTS, *MODELS}),
        ({"gold": {"sources": ["redirects"]}}, GOLD | MODELS | EXTENDED),
        ({"extended": {"max_per_short": 9}}, {"merge_sightings", "build_extended_features", *COUNTS, *EXTENDED}),
        ({"dictionary": {"general": False}}, LISTS),
        ({"dictionary": {"references": ["results/tiny"]}}, LISTS),
        ({"dictionary": {"min_score": 0.9}, "cbow": {"dimensions": 20, "threads": 4}}, DICTIONARY),
    ],
)
def test_a_setting_reruns_only_what_depends_on_it(project, settings, rules):
    assert {rule for rule, _ in pending(project, **settings)} == rules


@pytest.mark.parametrize(
    ("module", "rules"),
    [
        ("glossary/page.css", {"write_glossary"}),
        ("glass/combiner.py", COMBINERS),
        ("pairs/cbow.py", {"train_cbow", *EMBEDDED}),
    ],
)
def test_an_edit_reruns_only_what_depends_on_it(project, module, rules):
    with edited(project.root / "src/abbrmine" / module, b"EDITED = True\n"):
        assert {rule for rule, _ in pending(project)} == rules


def test_language_data_counts_as_code_of_the_readers(project):
    with edited(project.root / "src/abbrmine/languages/en/wiki.toml", b'"new" = "{1}"\n'):
        assert {("parse_dump", "whole"), ("import_documents", "plain")} <= set(pending(project))


def test_one_corpus_touches_no_other(project):
    assert {corpus for _, corpus in pending(project, "--forceall", "results/sharded/auc.tsv")} == {"sharded"}


def test_a_corpus_can_train_with_another(project):
    jobs = pending(project, "--forceall", "results/tiny/auc.tsv", extended={"train_with": ["whole"]})
    assert {corpus for rule, corpus in jobs if rule == "label_proposals"} == {"tiny", "whole"}


def test_a_review_reruns_its_dictionary_alone_and_applies(project, tmp_path):
    (tmp_path / "plain.csv").write_text("short;long;verdict\nUN;United Nations;no\n")
    config = project.config | {"dictionary": {"reviews": str(tmp_path)}}
    try:
        assert set(jobs_in(run(project.folder, config, root=project.root))) == {(rule, "plain") for rule in DICTIONARY}
        assert [entry["short"] for entry in rows(project.results / "plain/dictionary.parquet")] == ["Kfz"]
    finally:
        run(project.folder, project.config, root=project.root)
    assert len(rows(project.results / "plain/dictionary.parquet")) == 2
