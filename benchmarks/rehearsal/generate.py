"""Build the synthetic wiki: python -m benchmarks.rehearsal.generate DATA FOLDER [--share 1/16]"""

import argparse
import json
import math
import random
import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from abbrmine.compute.parallel import thread_map
from abbrmine.gold.build import read_gold_file
from abbrmine.storage.files import open_text, write_text
from benchmarks.rehearsal.growth import Curve, measure_growth
from benchmarks.rehearsal.mirror import Stream, pack, write_mirror
from benchmarks.rehearsal.pages import ARTICLES, MIN_NAME, PAGES, batch_pages
from benchmarks.rehearsal.passes import Passes
from benchmarks.rehearsal.planted import plain_pairs, plant, write_planted

SEED = 0
BATCHES = 1024  # in the whole wiki
BATCH_CHARACTERS = 1380 * ARTICLES  # before leads and planted sentences
MIN_DOCUMENTS = 3  # that have a word of a title or of an invented long form
THREADS = 2  # most of the time goes to bzip2, which releases the GIL
PLANTED, MANIFEST = "planted.tsv", "wiki.json"

_MARKUP = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|\[\[|\]\]|\{\{|\}\}")
_LINE_END = re.compile(r"\n\s*")
_NAME = re.compile(rf"[A-Z][a-z]{{{MIN_NAME - 1},}}")


class Manifest(NamedTuple):
    """Written last, so a wiki that has one is complete."""

    share: Fraction
    real: dict[str, Curve]


def read_manifest(wiki: Path) -> Manifest:
    stored = json.loads((wiki / MANIFEST).read_text())
    return Manifest(Fraction(stored["share"]), {kind: Curve(*curve) for kind, curve in stored["real"].items()})


def generate(data: Path, wiki: Path, share: Fraction) -> None:
    with open_text(data / "corpora" / "en.jsonl.xz") as lines:
        texts = [_LINE_END.sub("\n\n", _MARKUP.sub("", json.loads(line)["text"])).strip() for line in lines]
    build(texts, [(short, long) for short, long, _ in read_gold_file(data / "gold" / "en.tsv")], wiki, share)


def build(texts: Sequence[str], real_gold: Iterable[tuple[str, str]], wiki: Path, share: Fraction) -> None:
    (wiki / MANIFEST).unlink(missing_ok=True)
    chance, batches = random.Random(SEED), math.ceil(share * BATCHES)
    texts = chance.sample(texts, len(texts))  # so that every beginning is a random subset
    curves = measure_growth(texts, sum(map(len, texts)))
    passes = Passes(texts, curves, SEED)
    common = passes.words_in(MIN_DOCUMENTS)
    words = sorted(word for word in common if _NAME.fullmatch(word) and word.lower() in common)
    if len(words) ** 2 < batches * PAGES:
        raise SystemExit(f"The text has {len(words)} words for titles, too few for {batches * PAGES:,} pages.")
    real = list(plain_pairs(real_gold).items())
    plans = plant(batches, words, dict(chance.sample(real, min(math.ceil(len(real) * share), len(real)))), SEED)

    def streams(numbered: tuple[int, str]) -> list[Stream]:
        batch, text = numbered
        return pack(batch_pages(batch, text, plans[batch], words, SEED), batch * PAGES + 1)

    stretches = zip(range(batches), _stretches(passes), strict=False)
    write_mirror(wiki, chain.from_iterable(thread_map(streams, stretches, THREADS)))
    write_planted(wiki / PLANTED, plans)
    write_text(wiki / MANIFEST, json.dumps({"share": str(share), "real": curves}))


def _stretches(texts: Iterable[str]) -> Iterator[str]:
    """Whole documents, joined into stretches whose mean length is that of a batch."""
    held, excess = [], 0
    for text in texts:
        held.append(text)
        excess += len(text)
        if excess >= BATCH_CHARACTERS:
            yield "\n\n".join(held)
            held, excess = [], excess - BATCH_CHARACTERS


def share_of(written: str) -> Fraction:
    if (share := Fraction(written)) <= 0:
        raise argparse.ArgumentTypeError("must be above 0")
    return share


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("wiki", type=Path)
    parser.add_argument("--share", type=share_of, default=Fraction(1), help="of the whole size (default: 1)")
    generate(**vars(parser.parse_args()))
