"""F1 of each method on the labelled sets, and the speed of `extended` beside pyab3p.

The shipped weights have seen three of the sets, so each of those is scored by weights trained again without it.
"""

import argparse
import json
import lzma
import tempfile
import textwrap
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from common import cpu_seconds

from abbrmine import Definition, extract
from abbrmine.extractors.neural.extract import extended
from abbrmine.extractors.neural.network import read_network
from abbrmine.readers.labelled import pair_key
from abbrmine.training.rebuild import distant_choices, fit_both, labelled_sets

Extractor = Callable[..., Iterable[Definition]]
WRAPPER = textwrap.TextWrapper(72, break_long_words=False, break_on_hyphens=False)
AWKWARD = ("word ", "(", ")(", "(AB) ", "AB", "Able Baker (AB) ", "AB = ", "AB, ", "東", "or AB ")


def f1(extractor: Extractor, documents: list[dict[str, Any]], *, wrap: bool = False) -> str:
    """Over each document's distinct pairs, or its distinct long forms where the labels are unpaired."""
    right = total = 0
    for document in documents:
        text = "\n".join(map(WRAPPER.fill, document["text"].split("\n"))) if wrap else document["text"]
        found = {pair_key(each.short, each.long) for each in extractor(text, lang=document["lang"])}
        if "long_spans" in document:
            labels = {pair_key("", document["text"][start:end]) for start, end in document["long_spans"]}
            found = {("", long) for _, long in found}
        else:
            labels = {pair_key(*pair) for pair in document["pairs"]}
        right, total = right + len(found & labels), total + len(found) + len(labels)
    return f"{200 * right / total:.1f}"


def accuracy(data: Path, sets: dict[str, list[dict[str, Any]]], folder: Path) -> None:
    trained, distant = labelled_sets(data), list(distant_choices(data))
    print("set", "extended", "wrapped", "svm", "afp", "schwartz_hearst", sep="\t")
    for name, documents in sets.items():
        ours: Extractor = extract
        svm = partial(extract, method="svm")
        if name in trained:
            held_out = {" ".join(each.text.split()) for each in trained[name]}
            others = [
                each for other in trained.values() for each in other if " ".join(each.text.split()) not in held_out
            ]
            fit_both(distant, others, folder / name / "extended.json", folder / name / "svm.json")
            network = read_network(folder / name / "extended.json")
            ours, svm = (
                lambda text, lang, network=network: extended(text, lang, network),
                partial(svm, model=folder / name / "svm.json"),
            )
        rest = (
            f1(each, documents)
            for each in (svm, partial(extract, method="afp"), partial(extract, method="schwartz_hearst"))
        )
        print(name, f1(ours, documents), f1(ours, documents, wrap=True), *rest, sep="\t", flush=True)


def speed(documents: list[dict[str, Any]]) -> None:
    from pyab3p import Ab3p

    peer, megabytes = Ab3p(), sum(len(each["text"].encode()) for each in documents) / 1e6
    extract("A first call (FC) loads the model.")
    theirs = cpu_seconds(lambda: [peer.get_abbrs(each["text"]) for each in documents], 2)
    ours = cpu_seconds(lambda: [extract(each["text"], lang=each["lang"]) for each in documents], 2)
    print(f"extended: {theirs / ours:.2f} × pyab3p ({megabytes / ours:.1f} and {megabytes / theirs:.1f} MB/s)")
    for unit in AWKWARD:
        small, large = (cpu_seconds(partial(extract, unit * (size // len(unit)))) for size in (1_000_000, 10_000_000))
        print(f"  {unit!r} for 1 and 10 million characters: {small:.1f} s, {large:.1f} s", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds labelled/, corpora/ and gold/")
    parser.add_argument("--only", choices=("accuracy", "speed"))
    parser.add_argument("--out", type=Path, help="keep the retrained weights here")
    options = parser.parse_args()
    files = sorted((options.data / "labelled").glob("*.jsonl.xz"))
    labelled = {
        file.name.partition(".")[0]: list(map(json.loads, lzma.decompress(file.read_bytes()).splitlines()))
        for file in files
    }
    if options.only != "speed":
        with tempfile.TemporaryDirectory() as scratch:
            accuracy(options.data, labelled, options.out or Path(scratch))
    if options.only != "accuracy":
        speed([document for documents in labelled.values() for document in documents])
