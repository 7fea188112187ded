"""Every command, in an environment that holds only abbrmine-lite."""

import json

import openpyxl
import pytest
from support.formats import write_bulk, write_formats
from support.mining import pairs
from support.workflow import rows

from abbrmine.cli.export import FORMATS
from abbrmine.extractors.api import METHODS

pytestmark = pytest.mark.smoke


def printed_pairs(done):
    return pairs(map(json.loads, done.stdout.splitlines()))


def test_the_heavy_packages_are_absent(installed):
    code = "import importlib.util as u; print(*filter(u.find_spec, 'numba torch gensim snakemake matplotlib scipy'.split()))"
    assert installed("python", "-c", code).stdout.split() == ["numba"]


@pytest.mark.parametrize("command", ["run --dry-run", "demo", "train a.jsonl --out a.json"])
def test_the_other_commands_say_what_to_install(installed, tmp_path, command):
    assert "pip install path/to/clone" in installed("abbrmine", *command.split(), status=1).stderr
    assert not list(tmp_path.iterdir())


def test_mine_on_one_core_and_on_two(installed, tmp_path):
    """So much text starts workers, and has the kernels compiled."""
    expected = {*write_formats(tmp_path / "in"), write_bulk(tmp_path / "in", 5)}
    for cores in "12":
        installed("abbrmine", "mine", "in", "--out", cores, "--cores", cores, "--strict")
    entries = rows(tmp_path / "1/dictionary.parquet")
    assert pairs(entries) >= expected
    assert rows(tmp_path / "2/dictionary.parquet") == entries
    code = "import abbrmine, pathlib; print(*(p.name for p in pathlib.Path(*abbrmine.__path__).rglob('*.nbi')))"
    assert installed("python", "-c", code).stdout.split(), "numba compiled nothing"


@pytest.mark.parametrize("method", METHODS)
def test_extract(installed, tmp_path, method):
    expected = write_formats(tmp_path / "in")
    assert printed_pairs(installed("abbrmine", "extract", "in", "--strict", "--method", method, "--format", "jsonl")) == expected  # fmt: skip


def test_a_glossary_is_looked_up_exported_and_reviewed(installed, tmp_path):
    expected = write_formats(tmp_path / "in")
    short, long = min(expected)
    assert long in installed("abbrmine", "extract", "in/a.txt").stdout
    installed("abbrmine", "mine", "in", "--out", "g")
    assert long in (tmp_path / "g/glossary.html").read_text("utf-8")
    assert long in installed("abbrmine", "lookup", "g", short).stdout
    (tmp_path / "query.txt").write_text(f"{short} over USB")
    expanded = installed("abbrmine", "expand", "query.txt", "--dictionary", "g").stdout
    assert expanded.lower() == f"{short} ({long}) over usb (universal serial bus)\n".lower()
    for form in FORMATS:
        assert long.lower() in installed("abbrmine", "export", "g", "--format", form).stdout.lower(), form
    code = "import abbrmine; print(abbrmine.Dictionary.load('g').to_pandas().to_json(orient='records', lines=True).strip())"
    assert printed_pairs(installed("python", "-c", code)) == expected

    book = openpyxl.Workbook()
    for row in (["verdict", "short", "long"], ["no", short, long]):
        book.active.append(row)
    book.save(tmp_path / "g/review.xlsx")
    installed("abbrmine", "mine", "in", "--out", "g")
    assert pairs(rows(tmp_path / "g/dictionary.parquet")) == expected - {(short, long)}
