"""Building abbrmine-lite. tests/smoke runs it in an environment of its own."""

import os
import subprocess
import sys
import tarfile
import zipfile

import pytest
from support.workflow import ROOT

from abbrmine import __version__
from abbrmine.cli import main


def build(project, target, out):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", target, "-d", out], cwd=project, check=True)
    [built] = out.iterdir()
    return built


def contents(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture(scope="module")
def lite(tmp_path_factory):
    return build(ROOT / "packaging/lite", "wheel", tmp_path_factory.mktemp("lite"))


def test_it_is_the_full_package_without_the_workflow(lite, tmp_path):
    full = contents(build(ROOT, "wheel", tmp_path))
    expected = {name for name in full if name.startswith("abbrmine/") and not name.startswith("abbrmine/bundled/")}
    assert {name for name in contents(lite) if ".dist-info/" not in name} == expected
    assert lite.name == f"abbrmine_lite-{__version__}-py3-none-any.whl"


def test_its_sdist_builds_the_same_wheel_away_from_the_checkout(lite, tmp_path):
    with tarfile.open(build(ROOT / "packaging/lite", "sdist", tmp_path / "sdist")) as archive:
        archive.extractall(tmp_path, filter="data")
    assert contents(build(tmp_path / f"abbrmine_lite-{__version__}", "wheel", tmp_path / "wheel")) == contents(lite)


def test_it_needs_no_symlink():
    assert not [path for path in (ROOT / "packaging").rglob("*") if path.is_symlink()]


@pytest.mark.parametrize("command", ["run", "demo"])
def test_snakemake_beside_it_is_not_enough(lite, tmp_path, command):
    with zipfile.ZipFile(lite) as archive:
        archive.extractall(tmp_path / "site")
    (tmp_path / "config.yaml").write_text("languages: []\n")
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    start = [sys.executable, "-m", "abbrmine", command, "--dry-run"]
    done = subprocess.run(start, cwd=tmp_path, env=environment, text=True, capture_output=True)
    assert done.returncode == 1
    assert done.stderr.startswith(f"abbrmine: error: `abbrmine {command}` needs the full distribution")


def test_the_workflow_says_that_windows_is_unsupported(monkeypatch, capsys, tmp_path):
    import abbrmine.cli.demo  # noqa: F401 (its libraries must see the true platform)

    monkeypatch.setattr(sys, "platform", "win32")
    assert main(["demo", "--out", str(tmp_path), "--dry-run"]) == 1
    assert "not supported on Windows" in capsys.readouterr().err
