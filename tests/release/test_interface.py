"""Every name, flag, config key and target that the first release documented."""

import dataclasses
import json
import subprocess
import sys
from importlib.metadata import entry_points

import pytest
import yaml
from support.release import RELEASED, unpack
from support.workflow import jobs_in, run

import abbrmine
from abbrmine.cli import main

TEXT = "Die Europäische Zentrale Bank (EZB) tagt."
RULES = """all build_dictionary build_extended_features build_features build_gold build_vocabulary correct_curve
count_shard download_labelled download_wikipedia downloads evaluate export_gold export_sample find_mentions
find_sightings gold_statistics import_documents index_pairs join_auc join_gold_statistics keep_cooccurring
label_candidates label_proposals merge_mentions merge_sightings parse_dump plan_dump plot_corrected plot_curves predict
run_experiments sum_counts svm tokenise train_alignment train_cbow train_combiners train_extended train_lsa train_svm
write_glossary write_tables"""


@pytest.mark.parametrize("method", ["extended", "svm", "afp", "schwartz_hearst"])
def test_extract(method):
    [found] = abbrmine.extract(TEXT, lang="de", method=method, model=None)
    assert found == abbrmine.Definition("EZB", "Europäische Zentrale Bank", (31, 34), (4, 29), found.score)
    with pytest.raises(dataclasses.FrozenInstanceError):
        found.score = 0


def test_the_other_public_names(tmp_path):
    assert {"Definition", "Dictionary", "InputError", "__version__", "extract", "strip_wikitext"} <= set(
        abbrmine.__all__
    )
    assert abbrmine.strip_wikitext("'''[[Bank|EZB]]'''", lang="de") == "EZB"
    assert abbrmine.extract("A heat pump (HP).", method="svm", model=RELEASED / "svm.json")[0].long == "heat pump"
    dictionary = abbrmine.Dictionary(RELEASED / "glossary")
    assert "g.d.p." in dictionary
    assert dictionary.lookup("GDP")[0].variants == ["gross domestic product", "Gross Domestic Product"]
    with pytest.raises(abbrmine.InputError):
        abbrmine.Dictionary.load(tmp_path)


def test_entry_points():
    assert entry_points(group="console_scripts")["abbrmine"].load() is main
    assert entry_points(group="spacy_factories")["abbrmine"].module == "abbrmine.extractors.spacy_component"


@pytest.mark.parametrize(
    ("module", "words"),
    [
        ("abbrmine --version", abbrmine.__version__),
        ("abbrmine demo --help", "--out"),
        ("abbrmine run --help", "--cores"),
        ("abbrmine.training.rebuild --help", "data"),
        ("abbrmine.training.scorer --help", "data results [manuals ...]"),
    ],
)
def test_modules_that_run(module, words):
    assert words in subprocess.check_output([sys.executable, "-m", *module.split()], text=True)


def test_every_flag(tmp_path, monkeypatch, capsys):
    def printed(command):
        assert main(command.split()) == 0
        return capsys.readouterr().out

    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_text(f"id,notes\none,{TEXT}\n", "utf-8")
    (tmp_path / "labels.jsonl").write_bytes((RELEASED / "labels.jsonl").read_bytes())
    reading = "--lang de --text-column notes --strict"
    printed(f"mine a.csv --out g {reading} --min-score 0.5 --cores 1 --keep-work --quiet")
    assert (tmp_path / "g/.work").is_dir()
    assert printed("lookup g ezb --format text").startswith("EZB = Europäische Zentrale Bank")
    assert json.loads(printed("lookup g EZB --format jsonl"))["evidence"][0]["document"] == "one"
    printed("export g --format skos --out g.ttl --min-score 0.5 --lang de")
    assert '"EZB"@de' in (tmp_path / "g.ttl").read_text("utf-8")
    printed("train labels.jsonl --out model.json")
    for form in ("table", "tsv", "jsonl"):
        assert "Zentrale Bank" in printed(f"extract a.csv {reading} --method svm --model model.json --format {form}")


def test_every_config_key_rule_and_target(tmp_path):
    """The first release's run shows which files are targets."""
    made = [path for path in unpack("workflow", tmp_path).glob("results/**/*") if path.is_file()]
    for name in ("w.xml.bz2", "index.txt.bz2", "props.sql", "gold.tsv", "a.csv"):
        (tmp_path / name).write_text("x")
    dump = {
        "dump": "w.xml.bz2",
        "index": "index.txt.bz2",
        "page_props": "props.sql",
        "gold_sources": ["links"],
        "shards": 2,
    }
    documents = {"documents": "a.csv", "gold": "gold.tsv", "text_column": "notes", "strict": False}
    config = yaml.safe_load((RELEASED / "config.yaml").read_text("utf-8")) | {"languages": ["de"]}
    config["corpora"] = {"wiki": {"language": "en", **dump}, "own": {"language": "en", **documents}}
    targets = [
        "all",
        "downloads",
        "svm",
        "results/own/judging/corrected.png",
        *(str(path.relative_to(tmp_path)) for path in made),
    ]
    planned = {rule for rule, _ in jobs_in(run(tmp_path, config, "--dry-run", "--forceall", *targets))}
    assert planned >= set(RULES.split()) - {"all"}
