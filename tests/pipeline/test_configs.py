import re
import subprocess

import pytest
import yaml
from support.workflow import command

from abbrmine.cli import main
from abbrmine.errors import InputError
from abbrmine.pipeline.configs import check_arguments, check_settings, read_config
from abbrmine.pipeline.corpora import find_corpora
from abbrmine.pipeline.settings import LocalCorpus, Section, Settings, find_faults, load_settings


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.execv", lambda *_: pytest.fail("Snakemake was started"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", " has no settings"),
        (b"# languages: []\n", " has no settings"),
        (b"seed: 1\r\ncbow:\r\n\tepochs: 1\r\n", ", line 3: YAML allows no tabs"),
        (b"languages:[de]", " is not a file of settings"),
        (b"languages: [de\n\n\n", ", line 1: not valid YAML"),
        (b"cbow:\n  epochs: 1\n    window: 2\n", ", line 3: not valid YAML"),
        (b"corpora: {} # local\n  a: {language: en}\n", ", line 2: entries follow a key that is already given as empty"),
        (b'download:\n  folder: "C:\\Users"', ", line 2: a backslash"),
        (b"download:\n  date: 2026-13-01", " has an impossible date"),
        ("seed: 1".encode("utf-16"), " is not UTF-8"),
        ("seed: 1".encode("utf-16-le"), " holds control characters"),
        (None, " cannot be opened"),
    ],
)  # fmt: skip
def test_run_names_a_config_file_that_cannot_be_read(tmp_path, capsys, content, message):
    if content is not None:
        (tmp_path / "my.yaml").write_bytes(content)
    assert main(["run", "--dry-run", "--configfile", "my.yaml"]) == 1
    assert capsys.readouterr().err.startswith(f"abbrmine: error: my.yaml{message}")


@pytest.mark.parametrize("content", [b'{\n\t"seed": 1\n}', b"\xef\xbb\xbf---\r\nseed: 1\r\n"])
def test_what_snakemake_reads_is_let_through(tmp_path, content):
    (tmp_path / "a").write_bytes(content)
    check_arguments(["downloads", "--configfile=a", "--config", "languages=de,fr", "cbow={epochs: 3}", "-c1"])
    assert read_config("a") == {"seed": 1}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--configfile a.yaml results/de/auc.tsv", "Put targets before --configfile"),
        ("--config languages=de fr", "--config fr: write key=value"),
        ("--config cbow.epochs=3", "in braces"),
    ],
)
def test_misplaced_arguments(tmp_path, arguments, message):
    (tmp_path / "a.yaml").write_text("seed: 1")
    with pytest.raises(InputError, match=message):
        check_arguments(arguments.split())


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("corpora: {a: {language: fr., dump: x}}", 'corpora.a.language: write one language code, such as fr or zh-yue (got "fr.")'),
        ("languages: [de, fr.]", 'languages: write one language code, such as fr or zh-yue (got "fr.")'),
        ("corpora: {a: {dump: ~nobody-here/x}}", "corpora.a.language: this key is missing; add it"),
        ("corpora: {2024: papers/}", 'corpora.2024: give it `key: value` lines, indented below it and without dashes (got "papers/")'),
        ("shards: 0", "shards: write auto, or a whole number from 1 to 1000 (got 0)"),
        ("seed:", "seed: write a whole number, in digits alone (got nothing)"),
        ("dictionary: {min_score: 75}", "dictionary.min_score: write a number of at most 1 (got 75)"),
        ("cbow: {epochs:3}", "cbow: unknown key epochs:3. Write `key: value`, with a space after the colon."),
    ],
)  # fmt: skip
def test_a_fault_gives_the_key_the_remedy_and_the_value(text, fault):
    assert find_faults(yaml.safe_load(text)) == [fault]


def test_no_value_of_any_setting_is_explained_in_pythons_words():
    values = yaml.safe_load("[null, true, -1, 1.5, 99999999999, '', 'é .', 2026-11-01, [], [[1]], {'a b': []}]")
    configs = [{"corpora": {"a": {key: value}}} for key in LocalCorpus.model_fields for value in values]
    for name, field in Settings.model_fields.items():
        keys = type(field.default).model_fields if isinstance(field.default, Section) else ()
        configs += [{name: each} for value in values for each in (value, *({key: value} for key in keys))]
    python = re.compile(r"Input|pattern|instance|\[key\]|literal|constrained|function-|None|True|datetime|not allowed")
    assert {fault for config in configs for fault in find_faults(config) if python.search(fault)} == set()


def test_a_fault_is_laid_to_the_file_that_has_it(tmp_path):
    for name, text in {"a": "seed: x", "b": "shards: x", "c": "seed: 1"}.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=r"^--config, b: correct"):
        check_settings({"seed": 1, "shards": "x", "languages": 3}, ["a", "b", "c"], {"languages": 3})


@pytest.mark.parametrize(("language", "warns"), [("French", True), ("fi", False)])
def test_a_languages_name_is_not_taken_for_its_code_in_silence(tmp_path, caplog, language, warns):
    (tmp_path / "a.txt").write_text("text")
    find_corpora(load_settings({"corpora": {"a": {"language": language, "documents": "a.txt"}}}))
    assert ("is no language code" in caplog.text) == warns


def test_snakemake_itself_names_the_line_in_the_folders_config(tmp_path):
    (tmp_path / "config.yaml").write_text("cbow:\n\tepochs: 1\n")
    done = subprocess.run(command(tmp_path, {"languages": []}, "--dry-run"), capture_output=True, text=True)
    assert done.returncode == 1
    assert "abbrmine: error: config.yaml, line 2: YAML allows no tabs" in done.stderr
    assert "Traceback" not in done.stderr
