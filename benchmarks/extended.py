"""What each part of `extended` is worth, and how its scorer does in a language or at a size that it has not seen.

RESULTS is the results folder of accuracy.py. Every model here is trained afresh, without the fold that it scores.
"""

import argparse
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pyarrow as pa

from abbrmine.evaluation.curves import area, rank
from abbrmine.gold.build import read_gold
from abbrmine.gold.folds import FOLDS
from abbrmine.gold.labels import judged
from abbrmine.miner.features import table
from abbrmine.miner.ranker.boosting import Examples, fit, read_examples, training_examples
from abbrmine.miner.ranker.trees import Trees, logits
from abbrmine.pipeline.settings import Extended
from abbrmine.storage.schemas import EXTENDED_FEATURES, PROPOSAL_LABELS
from abbrmine.storage.tables import count_rows, read_batches, read_table
from abbrmine.training.rebuild import LANGUAGES
from abbrmine.training.samples import sampled_corpora
from abbrmine.training.scorer import SAMPLES, corpus_texts, features_file, free_examples

Change = Callable[[Examples], Examples]
EMBEDDINGS = ("cbow_cosine", "lsa_cosine")
# What Glass et al. have: the generators' scores, the counts, the similarities and the alignment's five features.
PAPERS = ("strength", "defined", "documents", "occurrences", "short_count", *EMBEDDINGS)


class Corpus:
    def __init__(self, results: Path, language: str, features: Path) -> None:
        labels = results / language / "extended" / "labels.parquet"
        self.training = read_examples(features, labels, max_pairs=Extended().max_pairs, seed=0)
        rows = read_table(labels, PROPOSAL_LABELS)
        self.testing = examples(read_table(features, EXTENDED_FEATURES).take(rows["row"]), rows)
        self.targets = count_rows([results / language / "gold" / "cooccurring.parquet"])


def examples(features: pa.Table, labels: pa.Table) -> Examples:
    columns = labels["label"].to_numpy(), labels["fold"].to_numpy(), np.ones(len(labels))
    return Examples(table.as_arrays(features), *columns)


def keeping(wanted: Callable[[str], bool]) -> Change:
    return lambda rows: rows._replace(features={name: each for name, each in rows.features.items() if wanted(name)})


def only_beside(rows: Examples) -> Examples:
    return rows.where((rows.features["confidence"] > 0) | (rows.features["distance"] <= 2))


def fold_models(corpora: Iterable[Examples]) -> list[Trees]:
    corpora = list(corpora)
    return [fit(training_examples(corpora, fold), 0) for fold in range(FOLDS)]


def auc(models: list[Trees], rows: Examples, targets: int) -> float:
    scores = np.zeros(len(rows.labels))
    for fold, model in enumerate(models):
        scores[rows.folds == fold] = logits(model, rows.where(rows.folds == fold).features)
    return area(rank(scores, rows.labels, np.zeros(len(scores))), targets)


def report(name: str, values: Iterable[float]) -> None:
    values = list(values)
    print(f"| {name} |", *(f"{value:.3f} |" for value in (*values, np.mean(values))), flush=True)


def pooled_row(name: str, corpora: list[Corpus], change: Change = lambda rows: rows) -> None:
    models = fold_models(change(corpus.training) for corpus in corpora)
    report(name, (auc(models, change(corpus.testing), corpus.targets) for corpus in corpora))


def without_variants(results: Path, language: str, output: Path) -> Corpus:
    folder = results / language
    embeddings = {name: folder / f"embeddings/{name}.npy" for name in ("cbow", "lsa")}
    with (
        patch.object(table, "find_leaders", lambda content, starts: np.arange(starts[-1])),
        patch.object(table, "find_nested", lambda content, starts: np.empty((0, 2), np.int64)),
    ):
        sources = folder / "proposals.parquet", folder / "counts" / "proposals.npz"
        table.build_extended_features(
            *sources, output, language=language, vocabulary=folder / "vocabulary.parquet", **embeddings
        )
    return Corpus(results, language, output)


def ablation(results: Path) -> None:
    corpora = [Corpus(results, language, features_file(results, language)) for language in LANGUAGES]
    pooled_row("All parts, trained from nothing on the seven golds", corpora)
    pooled_row("Only candidates that are defined, or beside the short form", corpora, only_beside)
    with tempfile.TemporaryDirectory() as folder:
        single = [without_variants(results, language, Path(folder, language)) for language in LANGUAGES]
    pooled_row("No variants or case endings", single, keeping(lambda name: name != "oblique"))
    pooled_row("Only the paper's kinds of feature", corpora, keeping(lambda name: name in PAPERS or "aligned_" in name))
    report("Each language's gold alone", (auc(fold_models([c.training]), c.testing, c.targets) for c in corpora))


def small_corpora(results: Path, language: str, size: int) -> Examples:
    """The judged pairs of many small corpora, each mined on its own."""
    gold = read_gold(results / language / "gold.parquet")
    samples = sampled_corpora(corpus_texts(results, language), language, size=size, count=SAMPLES[size], seed="test")
    rows = pa.concat_tables(
        judged((batch for each in samples for batch in read_batches([each], EXTENDED_FEATURES)), gold, gold)
    )
    return examples(rows.drop_columns(["label", "fold"]), rows)


def unseen_languages(data: Path, results: Path) -> None:
    free = {language: free_examples(data, results, language) for language in LANGUAGES}
    rows: dict[str, list[float]] = {}
    for language in LANGUAGES:
        corpus = Corpus(results, language, features_file(results, language))
        models = fold_models(each for other, each in free.items() if other != language)
        bare = keeping(lambda name: name not in EMBEDDINGS)(corpus.testing)
        rows.setdefault("Trained on the other six", []).append(auc(models, corpus.testing, corpus.targets))
        rows.setdefault("The same without embeddings", []).append(auc(models, bare, corpus.targets))
        for size in SAMPLES:
            small = small_corpora(results, language, size)
            name = f"The same on {size} document(s) at a time, over the gold pairs proposed"
            rows.setdefault(name, []).append(auc(models, small, small.labels.sum()))
    for name, values in rows.items():
        report(name, values)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds gold/")
    parser.add_argument("results", type=Path)
    parser.add_argument("--only", choices=("ablation", "unseen"))
    options = parser.parse_args()
    print("| |", *(f"{language} |" for language in LANGUAGES), "Mean |")
    if options.only != "unseen":
        ablation(options.results)
    if options.only != "ablation":
        unseen_languages(options.data, options.results)
