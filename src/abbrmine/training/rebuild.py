"""Rebuild the shipped weights: `python -m abbrmine.training.rebuild DATA`. The model cards describe the data."""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from abbrmine.documents.jsonl import read_jsonl
from abbrmine.extractors.extended.network import SHIPPED, write_network
from abbrmine.extractors.xu_huang.acronyms import KNOWN_WORDS
from abbrmine.extractors.xu_huang.svm import write_svm
from abbrmine.gold.build import read_gold_file
from abbrmine.storage.files import write_text
from abbrmine.training.distant import Example, real_examples, synthetic_examples
from abbrmine.training.extended import Choice, choices, fit_network
from abbrmine.training.labelled import Labelled, read_labelled
from abbrmine.training.svm import fit_svm

LANGUAGES = ("en", "de", "fr", "it", "es", "ru", "ja")
LABELLED = ("ab3p", "bioadi", "acx-wikipedia")  # the sets whose licences allow it
COPYLEFT_LISTS = ("ding", "openthesaurus", "vera")  # GPL, LGPL and GFDL: left out
SYNTHETIC = 8000  # examples for each language
LABELLED_REPEATS = 5  # each wrapped or not, and with word lists or without, by chance
MIN_WORD_COUNT = 20


def known_words(data: Path) -> list[str]:
    texts = (text for _, text in read_jsonl(data / "corpora" / "en.jsonl.xz"))
    counts = Counter(word for text in texts for word in text.split() if word.istitle() and word.isalpha())
    return sorted(word for word, count in counts.items() if count >= MIN_WORD_COUNT and 2 <= len(word) <= 10)


def distant_choices(data: Path) -> Iterator[Choice]:
    for language in LANGUAGES:
        generator = random.Random(language)
        pairs = [
            (short, long)
            for short, long, source in read_gold_file(data / "gold" / f"{language}.tsv")
            if source not in COPYLEFT_LISTS
        ]
        texts = (text for _, text in read_jsonl(data / "corpora" / f"{language}.jsonl.xz"))
        real, contexts = real_examples(texts, pairs, language, generator)
        yield from choices([*real, *synthetic_examples(pairs, contexts, language, SYNTHETIC, generator)], generator)


def fit_both(distant: list[Choice], labelled: list[Labelled], folder: Path) -> None:
    examples = [Example(document, None) for document in labelled] * LABELLED_REPEATS
    write_network(folder / "extended.json", fit_network([*distant, *choices(examples, random.Random(0))]))
    write_svm(folder / "svm.json", fit_svm(labelled, source="The labelled sets"))


def labelled_sets(data: Path) -> dict[str, list[Labelled]]:
    return {name: read_labelled(data / "labelled" / f"{name}.jsonl.xz") for name in LABELLED}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds corpora/, gold/ and labelled/")
    folder = parser.parse_args().data
    write_text(KNOWN_WORDS, "\n".join(known_words(folder)) + "\n")
    fit_both(
        list(distant_choices(folder)),
        [each for name in labelled_sets(folder).values() for each in name],
        SHIPPED.parent,
    )
