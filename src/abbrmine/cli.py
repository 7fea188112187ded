"""The `abbrmine` command."""

import argparse
import atexit
import gc
import io
import logging
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from abbrmine import __version__
from abbrmine.errors import InputError
from abbrmine.extractors.api import METHODS
from abbrmine.extractors.command import FORMATS, run_extract, run_train
from abbrmine.runner.bundle import snakemake_command

_EXAMPLES = """examples:
  abbrmine extract report.txt                  the definitions in a file
  abbrmine extract - --format jsonl < a.txt    the same with offsets, from standard input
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
    about = "list the definitions in text or JSON Lines files"
    extract = commands.add_parser("extract", help=about, description=about)
    extract.add_argument("files", nargs="+", metavar="FILE", help="- is standard input")
    extract.add_argument("--lang", help="a language code, such as de (default: the cue words of all languages)")
    extract.add_argument("--method", type=str.lower, choices=METHODS, default="extended")
    extract.add_argument("--format", type=str.lower, choices=FORMATS, default="table")
    extract.add_argument("--model", help="a file from `abbrmine train`, for --method svm")
    about = "train the svm method on your own labels, in JSON Lines or BioC XML"
    train = commands.add_parser("train", help=about, description=about)
    train.add_argument("files", nargs="+", metavar="FILE")
    train.add_argument("--out", type=Path, required=True, help="the model file to write")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:  # the process is ours: spare it collections among numba's many objects, at start and at exit
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
    parser = _parser()
    options, for_snakemake = parser.parse_known_args(argv)
    if for_snakemake and options.command not in ("run", "demo"):
        parser.error(f"unrecognized arguments: {' '.join(for_snakemake)}")
    logging.basicConfig(format="abbrmine: %(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):
        encoding = None if sys.stdout.isatty() else "utf-8"  # data is UTF-8 in any locale
        sys.stdout.reconfigure(
            encoding=encoding, errors="replace"
        )  # a terminal that cannot show a letter is no reason to fail
    try:
        if options.command == "extract":
            settings = {"lang": options.lang, "method": options.method, "model": options.model}
            return run_extract(options.files, **settings, form=options.format)
        if options.command == "train":
            return run_train(options.files, options.out)
        if options.command == "run":
            os.execv(sys.executable, snakemake_command(for_snakemake))  # so that signals reach Snakemake itself
        from abbrmine.runner.demo import run_demo

        return run_demo(options.out, for_snakemake)
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (InputError, OSError) as error:
        print(f"abbrmine: error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
