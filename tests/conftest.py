from hypothesis import settings

from abbrmine.compute import small_jobs

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")

# Nearly all tests are small jobs, and would never reach the compiled kernels. tests/compute compares the two ways.
small_jobs.ALLOWANCE_SECONDS = 0
