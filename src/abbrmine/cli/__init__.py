"""The `abbrmine` command: `main`, and a module for each command."""

import argparse
import atexit
import gc
import io
import logging
import os
import signal
import sys
from collections.abc import Sequence

from abbrmine.cli.arguments import make_parser
from abbrmine.cli.messages import say
from abbrmine.errors import explain
from abbrmine.terminal import terminal_handler


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:  # the process is ours: spare it collections among numba's many objects, at start and at exit
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
        signal.signal(signal.SIGTERM, _terminate)
    parser = make_parser()
    options, for_snakemake = parser.parse_known_args(argv)
    if for_snakemake and options.command not in ("run", "demo"):
        parser.error(f"unrecognized arguments: {' '.join(for_snakemake)}")
    logging.basicConfig(handlers=[terminal_handler()])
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
    except KeyboardInterrupt as stop:
        if options.command == "mine":
            print(file=sys.stderr)
            say("stopped. Run the same command to go on from here.")
        return 128 + (signal.SIGTERM if isinstance(stop, _Terminated) else signal.SIGINT)
    except Exception as error:
        if (explanation := explain(error)) is None:
            raise
        say(f"error: {explanation}")
        return 1


class _Terminated(KeyboardInterrupt):
    """SIGTERM ends a command as Ctrl-C does: with its workers stopped, and no file left half written."""


def _terminate(*_: object) -> None:
    raise _Terminated


def _run(options: argparse.Namespace, for_snakemake: list[str]) -> int:
    """A command's options are its function's arguments. Each imports only what it needs."""
    arguments = {name: value for name, value in vars(options).items() if name != "command"}
    if options.command == "mine":
        from abbrmine.cli.mine import run_mine

        return run_mine(**arguments)
    if options.command == "lookup":
        from abbrmine.cli.lookup import run_lookup

        return run_lookup(**arguments)
    if options.command == "export":
        from abbrmine.cli.export import run_export

        return run_export(**arguments)
    if options.command == "extract":
        from abbrmine.cli.extract import run_extract

        return run_extract(**arguments)
    if options.command == "expand":
        from abbrmine.cli.expand import run_expand

        return run_expand(**arguments)
    if options.command == "train":
        from abbrmine.cli.train import run_train

        return run_train(options.files, options.out)
    if options.command == "run":
        from abbrmine.cli.run import run_workflow

        return run_workflow(for_snakemake)
    from abbrmine.cli.demo import run_demo

    return run_demo(options.out, for_snakemake)
