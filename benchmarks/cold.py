"""What `extract` and `mine` cost on 20 KB of text with an empty cache of kernels, against a full one."""

import argparse
import lzma
import os
import sys
import tempfile
from json import loads
from pathlib import Path
from unittest.mock import patch

from common import command_cost

from abbrmine.compute.small_jobs import SMALL_CHARACTERS

SAMPLE_BYTES = 20 * 1024
SAMPLES = {
    "English": ("corpora/en", "en"),
    "German": ("corpora/de", "de"),
    "Japanese": ("corpora/ja", "ja"),
    "Chinese": ("more-languages/corpora/zh", "zh"),
    "Biomedical abstracts": ("labelled/ab3p", "en"),
    "French definitions": ("labelled/sdu22-fr", "fr"),
}
COMMANDS = (["extract"], ["extract", "--method", "svm"], ["mine"])


def write_sample(corpus: Path, size: int, path: Path) -> Path:
    sample = b""
    with lzma.open(corpus) as lines:
        while len(sample) < size:
            sample += f"{loads(next(lines))['text']}\n\n".encode()
    path.write_text(sample[:size].decode(errors="ignore"), encoding="utf-8")
    return path


def cost(command: list[str], file: Path, language: str, cache: Path) -> float:
    with tempfile.TemporaryDirectory() as out, patch.dict(os.environ, NUMBA_CACHE_DIR=str(cache)):
        options = ["--lang", language, *(["--out", out] if command[0] == "mine" else [])]
        return command_cost([sys.executable, "-m", "abbrmine", *command, file, *options]).cpu


def main(data: Path, folder: Path) -> None:
    large = write_sample(data / "labelled/ab3p.jsonl.xz", 2 * SMALL_CHARACTERS, folder / "large.txt")
    print("| Text |", *(f"`{' '.join(command)}` |" for command in COMMANDS))
    print("|---" * (len(COMMANDS) + 1) + "|")
    compiling = [cost(command, large, "en", folder / "warm") for command in COMMANDS]
    for name, (corpus, language) in SAMPLES.items():
        file = write_sample(data / f"{corpus}.jsonl.xz", SAMPLE_BYTES, folder / "sample.txt")
        cells = []
        for command in COMMANDS:
            with tempfile.TemporaryDirectory() as empty:
                cold, warm = (cost(command, file, language, cache) for cache in (Path(empty), folder / "warm"))
            cells.append(f"{cold / warm:.1f} ({cold:.1f} s; {warm:.1f} s) |")
        print(f"| {name} |", *cells, flush=True)
    print("| Compiling, one after the other |", *(f"{seconds:.0f} s |" for seconds in compiling))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    with tempfile.TemporaryDirectory() as scratch:
        main(parser.parse_args().data, Path(scratch))
