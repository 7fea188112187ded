"""What is declared in several places stays in step."""

import re
import tomllib

import yaml
from support.workflow import ROOT

FULL, LITE = (tomllib.loads((ROOT / folder / "pyproject.toml").read_text())["project"] for folder in (".", "packaging/lite"))  # fmt: skip
LOCK = [line for line in (ROOT / "requirements.lock").read_text().splitlines() if not line.startswith("#")]
WORKFLOW_ONLY = {"gensim", "matplotlib", "pyyaml", "requests", "scikit-learn", "scipy", "snakemake", "snakemake-executor-plugin-slurm", "threadpoolctl", "torch", "urllib3"}  # fmt: skip


def name(requirement):
    return re.match(r"[\w.-]+", requirement)[0]


def test_lite_needs_all_but_the_workflows_packages_with_the_same_bounds():
    assert LITE["dependencies"] == [each for each in FULL["dependencies"] if name(each) not in WORKFLOW_ONLY]


def test_lite_has_the_same_entry_points_extras_and_licence():
    for key in ("scripts", "entry-points", "license"):
        assert LITE[key] == FULL[key]
    assert LITE["optional-dependencies"] == {
        extra: FULL["optional-dependencies"][extra] for extra in ("spacy", "encoder")
    }
    assert (ROOT / "packaging/lite/LICENSE").read_text() == (ROOT / "LICENSE").read_text()


def test_the_lock_file_pins_every_dependency_within_its_bounds():
    from packaging.requirements import Requirement

    pinned = dict(line.split("==") for line in LOCK)
    extras = FULL["optional-dependencies"]
    for requirement in map(Requirement, FULL["dependencies"] + extras["dev"] + extras["spacy"] + extras["encoder"]):
        if requirement.name != "pip":  # it comes with the environment
            assert pinned[requirement.name] in requirement.specifier, requirement


def test_the_conda_environment_follows_the_project_and_the_lock_file():
    pins = yaml.safe_load((ROOT / "envs/abbrmine.yaml").read_text())["dependencies"][-1]["pip"]
    assert set(pins) <= set(LOCK)
    assert list(map(name, pins)) == [name(each) for each in FULL["dependencies"] if "snakemake" not in each]
