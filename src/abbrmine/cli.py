"""The `abbrmine` command."""

import argparse
import atexit
import gc
import io
import logging
import os
import sys
from collections.abc import Sequence

from abbrmine.arguments import make_parser
from abbrmine.errors import InputError


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:  # the process is ours: spare it collections among numba's many objects, at start and at exit
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
    parser = make_parser()
    options, for_snakemake = parser.parse_known_args(argv)
    if for_snakemake and options.command not in ("run", "demo"):
        parser.error(f"unrecognized arguments: {' '.join(for_snakemake)}")
    logging.basicConfig(format="abbrmine: %(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Data is UTF-8 in any locale, and a terminal that cannot show a letter is no reason to fail.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    try:
        status = _run(options, for_snakemake)
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (InputError, OSError) as error:
        print(f"abbrmine: error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        if options.command == "mine":
            print("\nabbrmine: stopped. Run the same command to go on from here.", file=sys.stderr)
        return 130


def _run(options: argparse.Namespace, for_snakemake: list[str]) -> int:
    """A command's options are its function's arguments. Each imports only what it needs."""
    arguments = {name: value for name, value in vars(options).items() if name != "command"}
    if options.command == "mine":
        from abbrmine.mining.command import run_mine

        return run_mine(**arguments)
    if options.command in ("lookup", "export"):
        from abbrmine.glossary.commands import run_export, run_lookup

        return run_lookup(**arguments) if options.command == "lookup" else run_export(**arguments)
    if options.command in ("extract", "train"):
        from abbrmine.extractors.command import run_extract, run_train

        return run_extract(**arguments) if options.command == "extract" else run_train(options.files, options.out)
    if options.command == "run":
        from abbrmine.runner.bundle import snakemake_command
        from abbrmine.runner.configs import check_arguments

        check_arguments(for_snakemake)
        os.execv(sys.executable, snakemake_command(for_snakemake))  # so that signals reach Snakemake itself
    from abbrmine.runner.demo import run_demo

    return run_demo(options.out, for_snakemake)
