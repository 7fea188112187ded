import os

import pytest
from hypothesis import settings

from abbrmine.compute import small_jobs

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")

# Nearly all tests are small jobs, and would never reach the compiled kernels. tests/compute compares the two ways.
small_jobs.ALLOWANCE_SECONDS = 0

os.environ.setdefault("OMP_WAIT_POLICY", "passive")  # a thread that spins takes its core from another test

COSTLY_FIXTURES = ("project", "seven", "browser", "lite")


@pytest.hookimpl(tryfirst=True)  # before xdist reads the marks
def pytest_collection_modifyitems(items):
    """Tests that share a costly fixture take turns in one worker, which builds it once. So they may also change it."""
    for item in items:
        for name in COSTLY_FIXTURES:
            if name in item.fixturenames:
                item.add_marker(pytest.mark.xdist_group(name))
