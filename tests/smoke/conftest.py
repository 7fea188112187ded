"""These tests make files and judge results here, and run abbrmine from the environment that SMOKE_VENV names."""

import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture
def installed(tmp_path):
    """Run one of that environment's programs in `tmp_path`, where the checkout is out of its reach."""
    programs = Path(os.environ["SMOKE_VENV"], "bin").absolute()
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def run(program, *arguments, status=0):
        done = subprocess.run(
            [programs / program, *arguments], cwd=tmp_path, env=environment, input="", capture_output=True, encoding="utf-8", errors="replace", timeout=900
        )  # fmt: skip
        assert done.returncode == status, done.stdout[-2000:] + done.stderr[-5000:]
        assert "Traceback" not in done.stderr, done.stderr[-5000:]
        return done

    return run
