"""When kernels are compiled, and what their cache depends on."""

import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import cloudpickle
import numba
import numpy as np
import pytest

from abbrmine.compute import jit, small_jobs
from abbrmine.compute.small_jobs import SMALL_CHARACTERS, interpreting_if_small
from abbrmine.extractors.neural.judging import describe, judge

HELPERS = """
import numpy as np
from abbrmine.compute.jit import inlined
STEP, TABLE = 1, np.array([10])
@inlined
def helper(value):
    return value + TABLE[0]
"""
KERNELS = """
from abbrmine.compute.jit import kernel
from sample_helpers import STEP, helper
@kernel
def shifted(values):
    values[0] += STEP
    return 1 << values[1], helper(0)
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Imports a kernel anew, as another process would, with a cache that is empty at first."""
    (tmp_path / "sample_kernels.py").write_text(KERNELS)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(small_jobs, "ALLOWANCE_SECONDS", 60)
    monkeypatch.setattr(small_jobs, "_spent_seconds", 0)
    jit._announce_compiling.cache_clear()

    def load(helpers=HELPERS):
        (tmp_path / "sample_helpers.py").write_text(helpers)
        for name in ("sample_kernels", "sample_helpers"):
            sys.modules.pop(name, None)
        return import_module("sample_kernels").shifted

    return load


def run(kernel, characters):
    values = np.array([0, 9], np.int8)
    with interpreting_if_small(characters):
        return *kernel(values), values[0]


def test_a_small_job_is_interpreted_in_silence_with_wide_integers(load, caplog):
    kernel = load()
    assert run(kernel, SMALL_CHARACTERS) == (512, 10, 1)
    assert not kernel.compiled.signatures
    assert not caplog.records


def test_a_large_job_compiles_and_says_so_once(load, caplog):
    assert run(load(), SMALL_CHARACTERS + 1) == (512, 10, 1)
    assert [(record.name, record.levelname) for record in caplog.records] == [("abbrmine.compute.jit", "WARNING")]


def test_a_small_job_uses_the_cache_even_after_its_helpers_were_written_again(load):
    run(load(), SMALL_CHARACTERS + 1)
    kernel = load()
    run(kernel, 1)
    assert kernel.compiled.stats.cache_hits.total() == 1


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [("= 1,", "= 2,", (512, 10, 2)), ("[10]", "[20]", (512, 20, 1)), ("value +", "value -", (512, -10, 1))],
)
def test_the_cache_notices_an_edit_to_another_file(load, old, new, expected):
    run(load(), SMALL_CHARACTERS + 1)
    assert run(load(HELPERS.replace(old, new)), SMALL_CHARACTERS + 1) == expected


def test_many_small_jobs_compile_after_all(load, monkeypatch):
    monkeypatch.setattr(small_jobs, "ALLOWANCE_SECONDS", 0.01)
    kernel, calls = load(), 0
    while not kernel.compiled.signatures and calls < 100_000:
        run(kernel, 1)
        calls += 1
    assert 1 < calls < 100_000


def test_other_threads_and_the_callers_own_functions_still_compile(load, caplog):
    kernel = load()
    with interpreting_if_small(1), ThreadPoolExecutor(1) as threads:
        assert numba.njit(lambda: 1)() == 1
        assert not caplog.records
        threads.submit(kernel, np.zeros(2, np.int8)).result()
    assert kernel.compiled.signatures


@pytest.mark.parametrize("kernel", [judge, describe])
def test_a_kernel_is_pickled_by_name(kernel):
    assert pickle.loads(cloudpickle.dumps(kernel)) is kernel


@pytest.mark.parametrize("command", [["extract"], ["extract", "--method", "svm"], ["mine", "--quiet", "--out", "out"]])
def test_a_command_on_a_small_file_compiles_nothing(tmp_path, command):
    (tmp_path / "in.txt").write_text("The heat pump (HP) is new. " * 30)
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    arguments = [sys.executable, "-m", "abbrmine", *command, "in.txt"]
    done = subprocess.run(arguments, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True)
    assert "heat pump" in (done.stdout or (tmp_path / "out/review.tsv").read_text("utf-8"))
    assert not done.stderr
    assert not list(tmp_path.glob("cache/**/*.nbc"))
