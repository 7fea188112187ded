"""Running Snakemake with its scheduling condensed to progress. A line that is not known to be routine is shown."""

import re
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence

from tqdm import tqdm

from abbrmine.cli.messages import say

_PROGRESS = re.compile(r"(\d+) of (\d+) steps \(.*\) done")
_ROUTINE_BLOCK = re.compile(r"=+|(local)?rule \w+:")  # with the indented lines below it
_ROUTINE = re.compile(
    r"|SNAKEMAKE|\[\w+ \w+ +\d+ [\d:]+ \d+\]|Job stats:|job +count|[- ]+|\w+ +\d+"
    r"|(Using workflow specific profile|Config file .* is extended|Assuming unrestricted|Building DAG|Using shell:"
    r"|Provided (cores|resources):|Rules claiming more|Conda environments: ignored|Select jobs|Execute \d+ jobs"
    r"|Finished jobid:|Removing temporary output|Elapsed time:|Nothing to be done|Complete log"
    r"|Creating report|Loading script code for rule|Adding .* \(.*(B|bytes)\)|Report created).*"
)
_LINES_OF_PROGRESS = 5  # where there is no terminal


def run_condensed(command: Sequence[str]) -> int:
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    ) as snakemake:
        try:
            _show(_notable(snakemake.stdout or ()))
        except KeyboardInterrupt:  # it releases its lock only if it may end by itself, with someone reading
            snakemake.terminate()
            snakemake.communicate()
            raise
    return snakemake.returncode


def _notable(lines: Iterable[str]) -> Iterator[str]:
    """Each job is a process, and so repeats a warning that another has given."""
    warned: set[str] = set()
    in_block = False
    for line in map(str.rstrip, lines):
        in_block = bool(_ROUTINE_BLOCK.fullmatch(line)) or (in_block and line.startswith(" "))
        if not (in_block or _ROUTINE.fullmatch(line) or line in warned):
            yield line
        if line.startswith("abbrmine"):
            warned.add(line)


def _show(lines: Iterable[str]) -> None:
    layout = "abbrmine: {n} of {total} steps done |{bar}| {elapsed}"
    bar = None
    try:
        for line in lines:
            if not (progress := _PROGRESS.fullmatch(line)):
                tqdm.write(line, file=sys.stderr)
                continue
            done, total = map(int, progress.groups())
            if sys.stderr.isatty():
                bar = bar or tqdm(total=total, bar_format=layout, leave=False, mininterval=0, miniters=1)
                bar.update(done - bar.n)
            elif done * _LINES_OF_PROGRESS // total > (done - 1) * _LINES_OF_PROGRESS // total:
                say(f"{done} of {total} steps done")
    finally:
        if bar:
            bar.close()
