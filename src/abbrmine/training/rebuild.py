"""Rebuild the extractors' weights: `python -m abbrmine.training.rebuild DATA`. The model cards describe the data."""

import argparse
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from abbrmine.extractors.neural.network import GENERATOR, SHIPPED, Network, write_network
from abbrmine.extractors.xu_huang.acronyms import KNOWN_WORDS
from abbrmine.extractors.xu_huang.fitting import fit_svm
from abbrmine.extractors.xu_huang.svm import SHIPPED as SHIPPED_SVM
from abbrmine.extractors.xu_huang.svm import write_svm
from abbrmine.gold.build import read_gold_file
from abbrmine.readers.jsonl import read_jsonl
from abbrmine.readers.labelled import Labelled, Pair, read_labelled
from abbrmine.storage.files import write_text
from abbrmine.training.distant import Example, real_examples
from abbrmine.training.network import BY_LIST, MADE_UP, Choice, choices, fit_network
from abbrmine.training.seeds import seed_pairs
from abbrmine.training.synthetic import synthetic_examples

LANGUAGES = ("en", "de", "fr", "it", "es", "ru", "ja")
LABELLED = ("ab3p", "bioadi", "acx-wikipedia")  # the sets whose licences allow it
COPYLEFT_LISTS = ("ding", "openthesaurus", "vera")  # GPL, LGPL and GFDL: left out
SYNTHETIC = 8000  # examples for each language
LABELLED_REPEATS = 7  # each wrapped or not, and with word lists or without, by chance
MIN_WORD_COUNT = 20


def known_words(data: Path) -> list[str]:
    texts = (text for _, text in read_jsonl(data / "corpora" / "en.jsonl.xz"))
    counts = Counter(word for text in texts for word in text.split() if word.istitle() and word.isalpha())
    return sorted(word for word, count in counts.items() if count >= MIN_WORD_COUNT and 2 <= len(word) <= 10)


def free_pairs(data: Path, language: str) -> list[Pair]:
    """The listed pairs that shipped weights may learn from."""
    rows = read_gold_file(data / "gold" / f"{language}.tsv")
    return [(short, long) for short, long, source in rows if source not in COPYLEFT_LISTS]


def distant_choices(data: Path, *, listed: bool = True) -> Iterator[Choice]:
    """Each corpus supplies pairs of its own. Unless `listed`, they are the only ones, and no gold is read."""
    for language in LANGUAGES:
        generator = random.Random(language)
        texts = [text for _, text in read_jsonl(data / "corpora" / f"{language}.jsonl.xz")]
        pairs = seed_pairs(texts, language)
        real, contexts = real_examples(texts, pairs, language, generator)
        if listed:
            seeded, pairs = [example for example in real if example.document.pairs], free_pairs(data, language)
            real, contexts = real_examples(texts, pairs, language, generator)
            real += seeded
        yield from choices(real, generator, BY_LIST)
        yield from choices(synthetic_examples(pairs, contexts, language, SYNTHETIC, generator), generator, MADE_UP)


def fit_extractor(distant: Iterable[Choice], labelled: list[Labelled]) -> Network:
    examples = [Example(document, None) for document in labelled] * LABELLED_REPEATS
    return fit_network([*distant, *choices(examples, random.Random(0))])


def fit_both(distant: list[Choice], labelled: list[Labelled], network: Path, svm: Path) -> None:
    write_network(network, fit_extractor(distant, labelled))
    write_svm(svm, fit_svm(labelled, source="The labelled sets"))


def labelled_sets(data: Path) -> dict[str, list[Labelled]]:
    return {name: read_labelled(data / "labelled" / f"{name}.jsonl.xz") for name in LABELLED}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds corpora/, gold/ and labelled/")
    folder = parser.parse_args().data
    write_text(KNOWN_WORDS, "\n".join(known_words(folder)) + "\n")
    documents = [document for each in labelled_sets(folder).values() for document in each]
    fit_both(list(distant_choices(folder)), documents, SHIPPED, SHIPPED_SVM)
    write_network(GENERATOR, fit_extractor(distant_choices(folder, listed=False), documents))
