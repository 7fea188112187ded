"""`abbrmine run`."""

import os
import sys
from typing import NoReturn

from abbrmine.pipeline.bundle import snakemake_command
from abbrmine.pipeline.configs import check_arguments


def run_workflow(for_snakemake: list[str]) -> NoReturn:
    check_arguments(for_snakemake)
    os.execv(sys.executable, snakemake_command(for_snakemake))  # so that signals reach Snakemake itself
