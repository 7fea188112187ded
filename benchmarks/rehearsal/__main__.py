"""Build a synthetic wiki, run the whole workflow on it under a memory limit, and check what comes out."""

import argparse
import shutil
import signal
import sys
from fractions import Fraction
from pathlib import Path

from abbrmine.compute.parallel import usable_cores
from benchmarks.common import isolated
from benchmarks.rehearsal.checks import check, gigabytes_of
from benchmarks.rehearsal.generate import MANIFEST, PLANTED, generate, read_manifest, share_of
from benchmarks.rehearsal.limit import memory_limit
from benchmarks.rehearsal.run import MEMORY_LIMIT, RECORD, WORKFLOW_FOLDERS, Record, rehearse


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.rehearsal", description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("data", type=Path, nargs="?", help="holds corpora/ and gold/")
    source.add_argument("--wiki", type=Path, help="use this built wiki")
    source.add_argument("--check", action="store_true", help="only check the finished rehearsal in --folder")
    parser.add_argument("--share", type=share_of, help="of the whole size, such as 1/16 (default: 1, or the wiki's)")
    parser.add_argument("--folder", type=Path, default=Path("build/rehearsal/whole"), help="default: %(default)s")
    parser.add_argument("--cores", type=int, default=usable_cores(), help="default: all")
    parser.add_argument("--no-kill", action="store_true", help="let the workflow run through")
    parser.add_argument("--no-checks", action="store_true", help="only measure")
    arguments = parser.parse_args()
    folder = arguments.folder.resolve()
    if not arguments.check:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the workflow and its cgroup go too
        _run(arguments, folder)
    elif not (folder / RECORD).exists():
        sys.exit(f"{folder} holds no finished rehearsal. Run one, or give another --folder.")
    sys.exit(not (arguments.no_checks or check(folder)))


def _run(arguments: argparse.Namespace, folder: Path) -> None:
    if any((folder / name).exists() for name in WORKFLOW_FOLDERS):
        sys.exit(f"{folder} holds an earlier run. Delete it, give another --folder, or use --check.")
    wiki = arguments.wiki or folder / "wiki"
    if not arguments.wiki:
        with memory_limit(MEMORY_LIMIT):  # if there can be none, say so before the wiki is built
            print(f"Building {wiki}", flush=True)
        isolated(generate, arguments.data, wiki, arguments.share or Fraction(1))
    elif not (wiki / MANIFEST).exists():
        sys.exit(f"{wiki} is not a finished wiki. Build it with `python -m benchmarks.rehearsal.generate`.")
    share = read_manifest(wiki).share
    if arguments.share not in (None, share):
        sys.exit(f"{wiki} has the share {share}, not {arguments.share}. Leave out --share.")
    folder.mkdir(parents=True, exist_ok=True)
    for name in (MANIFEST, PLANTED):
        shutil.copy(wiki / name, folder)
    print(f"Running the workflow in {folder}", flush=True)
    rehearse(wiki, folder, gigabytes_of(share), Record(arguments.cores, not arguments.no_kill))


if __name__ == "__main__":
    main()
