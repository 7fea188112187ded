"""`abbrmine run`."""

import os
import sys
from typing import NoReturn

from abbrmine.cli.full import require_workflow
from abbrmine.pipeline.bundle import snakemake_command


def run_workflow(for_snakemake: list[str]) -> NoReturn:
    require_workflow("run")
    from abbrmine.pipeline.configs import check_arguments  # abbrmine-lite has no YAML parser

    check_arguments(for_snakemake)
    os.execv(sys.executable, snakemake_command(for_snakemake))  # so that signals reach Snakemake itself
