"""The default seven languages, from a loopback mirror of synthetic wikis to their gold and pairs, and one to its tables."""

import re
from types import SimpleNamespace

import pandas as pd
import pytest
from support.server import DumpServer
from support.wikis import MARKUP, make_wiki
from support.workflow import QUICK, jobs_in, rows, run

from abbrmine.pipeline.budget import default_budget_mb
from abbrmine.text.keys import long_key

PAIRS = ("candidates", "proposals")
WHOLE = "ja"  # the later stages are the same for all, and most of the cost


@pytest.fixture(scope="module")
def seven(tmp_path_factory):
    folder, wikis = tmp_path_factory.mktemp("seven"), {language: make_wiki(language) for language in MARKUP}
    with DumpServer() as server:
        for language, wiki in wikis.items():
            server.publish(language, "20261101", wiki, split=language == "de")
            server.publish(language, "20261201", wiki, status="in-progress")
        server.faults["frwiki-20261101-pages-articles-multistream.xml.bz2"] = [429, "cut"]
        config = {"download": {"mirror": server.url, "backoff": 0}, "shards": 1}
        planned = jobs_in(run(folder, {"download": config["download"]}, "--dry-run"))
        requests_of_dry_run = len(server.requests)
        targets = [f"results/{language}/{name}.parquet" for language in MARKUP for name in ("gold", *PAIRS)]
        output = run(folder, config | QUICK, *targets, f"results/{WHOLE}/auc.tsv")
        yield SimpleNamespace(**locals())


@pytest.mark.parametrize("language", MARKUP)
def test_each_language_finds_its_gold(seven, language):
    results = seven.folder / "results"
    assert {tuple(row.values()) for row in rows(results / language / "gold.parquet")} == seven.wikis[language].gold
    for name in PAIRS:
        found = {(row["short"], long_key(row["long"])) for row in rows(results / language / f"{name}.parquet")}
        assert not any("ω" in long for _, long in found)
        assert len(found & {(short, long_key(long)) for short, long, _ in seven.wikis[language].gold}) > 40


def test_one_language_goes_on_to_its_tables(seven):
    areas = pd.read_csv(seven.folder / f"results/{WHOLE}/auc.tsv", sep="\t").set_index("system")
    assert len(areas) == 6
    assert areas.loc[["alignment", "extended"], "auc"].min() > 0.9


def test_a_dry_run_shows_every_shard_without_the_network(seven):
    assert seven.requests_of_dry_run == 0
    assert seven.planned.count(("parse_dump", "en")) == 64
    assert {corpus for rule, corpus in seven.planned if rule == "download_wikipedia"} == set(MARKUP)


def test_nothing_is_fetched_again(seven):
    seven.server.requests.clear()
    changed = {
        "download": {"mirror": f"{seven.server.url}/other", "contact": "ops@example.org"},
        "shards": 2,
        "seed": 1,
    }
    assert "download_wikipedia" not in dict(jobs_in(run(seven.folder, changed, "--dry-run")))
    assert ("download_wikipedia", "ja") in jobs_in(run(seven.folder, changed, "--forceall", "downloads"))
    assert seven.server.requests == []


def test_a_local_run_has_the_machines_memory_for_a_budget(seven):
    assert re.search(rf"Provided resources: .*mem_mb\D+{default_budget_mb()}\b", seven.output)


def test_a_run_that_cannot_fit_stops_before_the_download(tmp_path):
    with DumpServer() as server:
        server.publish("en", "20261101", make_wiki("en"))
        config = {"languages": ["en"], "download": {"mirror": server.url, "gigabytes": {"en": 20}}}
        config["lsa"] = {"dimensions": 3000}
        output = run(tmp_path, config, "--resources", "mem_mb=20000", "disk_mb=1000", succeeds=False)
    assert re.search(r"train_lsa for en needs .* Lower vocabulary.max_words or lsa.dimensions", output)
    assert "which has 1.0 GB free" in output
    assert "Traceback" not in output
    assert not server.requests_for(".bz2")
    assert not list(tmp_path.glob(".snakemake/locks/*"))
