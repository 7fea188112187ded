"""The fingerprint of a job's code."""

import shutil

import pytest
from support.workflow import ROOT

from abbrmine.pipeline import digest
from abbrmine.pipeline.stages import STAGES


def test_a_module_declares_every_data_file_of_the_package():
    files = {path for path in digest.PACKAGE.rglob("*") if path.is_file() and "__pycache__" not in path.parts}
    declared = {data.resolve() for path in files if path.suffix == ".py" for data in digest.data_files(path)}
    assert {path for path in files if path.suffix not in (".py", ".md", ".typed")} == declared


def code_of(rule):
    return STAGES[rule].module if rule in STAGES else ROOT / f"workflow/scripts/{rule}.py"


@pytest.fixture
def package(tmp_path, monkeypatch):
    copy = shutil.copytree(digest.PACKAGE, tmp_path / "abbrmine", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(digest, "PACKAGE", copy)
    digest._imports.cache_clear()
    yield copy
    digest._imports.cache_clear()


@pytest.mark.parametrize(
    ("name", "changed", "unchanged"),
    [
        ("generator.json", "find_sightings", "train_extended"),
        ("trust.npz", "score_entries", "find_sightings"),
        ("en.parquet", "build_dictionary", "assign_senses"),
        ("fold0.npz", "train_extended", "train_cbow"),
        ("known_words.txt", "train_svm", "find_sightings"),
        ("page.js", "write_glossary", "build_dictionary"),
    ],
)
def test_changed_data_changes_the_digest_of_its_users_alone(package, name, changed, unchanged):
    def digests():
        return [digest.code_digest(code_of(rule)) for rule in (changed, unchanged)]

    before, [path] = digests(), package.rglob(name)
    path.write_bytes(path.read_bytes() + b" ")
    assert [now == then for now, then in zip(digests(), before, strict=True)] == [False, True]


def test_settings_count_as_code_where_they_are_imported(package):
    [settings] = package.rglob("settings.py")
    (package / "user.py").write_text(f"from abbrmine.{settings.parent.name}.settings import Extended\n")
    before = digest.code_digest(package / "user.py")
    settings.write_text(settings.read_text("utf-8").replace("= 500_000", "= 400_000"), "utf-8")
    assert digest.code_digest(package / "user.py") != before


def test_a_declared_file_that_has_moved_is_an_error(package):
    [weights] = package.rglob("generator.json")
    weights.unlink()
    with pytest.raises(FileNotFoundError, match=r"generator\.json"):
        digest.code_digest(code_of("find_sightings"))
