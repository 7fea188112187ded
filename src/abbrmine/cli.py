"""The `abbrmine` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from abbrmine import __version__
from abbrmine.errors import InputError
from abbrmine.runner.bundle import snakemake_command

_EXAMPLES = """examples:
  abbrmine demo                                the whole pipeline on a small sample of Wikipedia
  abbrmine run --cores 16                      every corpus of ./config.yaml; without one, seven Wikipedias
  abbrmine run --cores 4 results/de/auc.tsv    one corpus
  abbrmine run --profile profiles/slurm        on a cluster
"""


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="abbrmine",
        description="Turn text into a dictionary of abbreviations.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"abbrmine {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser(
        "run", add_help=False, help="run the workflow in the current folder; takes Snakemake's arguments"
    )
    about = "run the workflow on the Wikipedia sample inside gensim; further arguments go to Snakemake"
    demo = commands.add_parser("demo", help=about, description=about, allow_abbrev=False)
    demo.add_argument(
        "--out", type=Path, default=Path("abbrmine-demo"), help="folder to work in (default: %(default)s)"
    )
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    options, for_snakemake = _parser().parse_known_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal that cannot show a letter is no reason to fail
    try:
        if options.command == "run":
            os.execv(sys.executable, snakemake_command(for_snakemake))  # so that signals reach Snakemake itself
        from abbrmine.runner.demo import run_demo

        return run_demo(options.out, for_snakemake)
    except (InputError, OSError) as error:
        print(f"abbrmine: error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
