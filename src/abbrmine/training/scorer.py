"""Rebuild the shipped scorers: `python -m abbrmine.training.scorer DATA RESULTS MANUALS...`; see their model card.

RESULTS is the results folder of a workflow run over DATA's seven corpora.
"""

import argparse
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from abbrmine.documents.table import read_texts
from abbrmine.gold.filters import failed_filter
from abbrmine.gold.labels import Pair, judged, numbered_proposals
from abbrmine.miner.confidence import find_contenders
from abbrmine.miner.features.table import as_arrays
from abbrmine.miner.ranker.boosting import Examples, fit, pooled, read_examples, training_examples
from abbrmine.miner.ranker.shipped import HELD_OUT, shipped
from abbrmine.miner.ranker.trees import Trees, probabilities, write_trees
from abbrmine.pipeline.settings import Extended
from abbrmine.readers.labelled import read_labelled
from abbrmine.storage.files import StrPath
from abbrmine.storage.schemas import EXTENDED_FEATURES, PROPOSAL_LABELS
from abbrmine.storage.spreadsheets import read_sheet
from abbrmine.storage.tables import count_rows, read_batches, write_tables
from abbrmine.text.keys import long_key, short_key
from abbrmine.text.verdicts import parse_verdict
from abbrmine.training.rebuild import LANGUAGES, free_pairs
from abbrmine.training.samples import defining_sentences, sampled_corpora, whole_corpus

DATA_FILES = ("verdicts.tsv",)
VERDICTS = Path(__file__).parent / DATA_FILES[0]
SAMPLES = {50: 8, 1: 150}  # documents in a small corpus, and how many of those are drawn from each language
_ABSTRACTS, _ABSTRACTS_WEIGHT = ("ab3p", "bioadi"), 0.4
_SENTENCES, _SENTENCES_WEIGHT = 200, 3  # for each language; few, beside the entries of whole corpora
_TRUST = {"max_iter": 600, "learning_rate": 0.02, "max_leaf_nodes": 12, "l2_regularization": 3, "max_features": 0.15}


def features_file(results: Path, language: str) -> Path:
    return results / language / "extended" / "features.parquet"


def corpus_texts(results: Path, language: str) -> list[str]:
    parts = sorted((results / language / "documents").glob("*.parquet"))
    return [text for _, text in read_texts(parts, range(count_rows(parts)))]


def free_examples(data: Path, results: Path, language: str) -> Examples:
    """Labelled by the lists that shipped weights may learn from. Half lose the embeddings, as most users do."""
    keys = ((short_key(short), long_key(long)) for short, long in free_pairs(data, language))
    gold, features = [pair for pair in keys if not failed_filter(*pair)], features_file(results, language)
    with TemporaryDirectory() as folder:
        write_tables(Path(folder, "labels"), PROPOSAL_LABELS, judged(numbered_proposals(features), gold, gold))
        examples = read_examples(features, Path(folder, "labels"), max_pairs=Extended().max_pairs, seed=0)
    for name in {"cbow_cosine", "lsa_cosine"} & examples.features.keys():
        examples.features[name][::2] = np.nan
    return examples


def verdict_key(short: str, long: str) -> Pair:
    return short_key(short).casefold(), long_key(long)


def read_verdicts() -> dict[str, dict[Pair, bool]]:
    verdicts: dict[str, dict[Pair, bool]] = {language: {} for language in (*LANGUAGES, "manuals")}
    for place, row in read_sheet(VERDICTS, {name: [name] for name in ("corpus", "short", "long", "verdict")}):
        right = parse_verdict(row["verdict"], place)
        verdicts[row["corpus"]][verdict_key(row["short"], row["long"])] = right
    return verdicts


def judged_contenders(
    files: Iterable[StrPath], scorer: Trees, verdicts: Mapping[Pair, bool], *, others_wrong: bool = False
) -> Examples:
    """A pair counts once. With `others_wrong`, the verdicts name every right definition."""
    parts, seen = [], set[Pair]()
    for rows in read_batches(files, EXTENDED_FEATURES):
        contenders = find_contenders(rows, probabilities(scorer, as_arrays(rows)))
        cited = rows.take(contenders.rows)
        pairs = list(map(verdict_key, cited["short"].to_pylist(), cited["long"].to_pylist()))
        known = np.array([pair in verdicts for pair in pairs], np.bool_)
        known |= others_wrong & (contenders.features["pooled_confidence"] > 0)
        known &= np.array([pair not in seen for pair in pairs], np.bool_)
        seen.update(pairs)
        labels = np.array([verdicts.get(pair, False) for pair in pairs], np.bool_)
        parts.append(Examples(contenders.features, labels, np.zeros(len(pairs)), np.ones(len(pairs))).where(known))
    return pooled(parts)


def trust_examples(data: Path, results: Path, scorer: Trees, languages: Sequence[str]) -> Iterator[Examples]:
    """Each judged pair as the whole corpus shows it, and as fifty documents, one document or one sentence do."""
    for language, verdicts in read_verdicts().items():
        if language in languages:
            yield judged_contenders([features_file(results, language)], scorer, verdicts)
            texts = corpus_texts(results, language)
            for size, count in SAMPLES.items():
                samples = sampled_corpora(texts, language, size=size, count=count, seed=f"{language} {size}")
                yield judged_contenders(samples, scorer, verdicts)
            yield sentence_examples(texts, language, scorer, verdicts)
    for name in _ABSTRACTS if "en" in languages else ():
        documents = read_labelled(data / "labelled" / f"{name}.jsonl.xz")
        pairs = {verdict_key(*pair) for document in documents for pair in document.pairs}
        whole = sampled_corpora([each.text for each in documents], "en", size=len(documents), count=1, seed=name)
        found = judged_contenders(whole, scorer, dict.fromkeys(pairs, True), others_wrong=True)
        yield found._replace(weights=found.weights * _ABSTRACTS_WEIGHT)


def sentence_examples(texts: Sequence[str], language: str, scorer: Trees, verdicts: Mapping[Pair, bool]) -> Examples:
    """A text of one sentence repeats nothing, which in a long document would count against a pair."""
    sentences = defining_sentences(texts, verdicts)
    samples = sampled_corpora(sentences, language, size=1, count=_SENTENCES, seed=f"{language} sentences")
    found = judged_contenders(samples, scorer, verdicts)
    return found._replace(weights=found.weights * _SENTENCES_WEIGHT)


def manual_examples(manuals: Sequence[Path], scorer: Trees) -> Iterator[Examples]:
    """Technical writing has headings, code and undefined jargon, which the corpora lack."""
    verdicts = read_verdicts()["manuals"]
    for path in manuals:
        yield judged_contenders(whole_corpus(path), scorer, verdicts)


def fit_trust(examples: Iterable[Examples]) -> Trees:
    return fit(pooled(list(examples)), 0, **_TRUST)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds gold/ and labelled/")
    parser.add_argument("results", type=Path)
    parser.add_argument("manuals", type=Path, nargs="*", help="folders of technical documents, each a corpus")
    options = parser.parse_args()
    corpora = [free_examples(options.data, options.results, language) for language in LANGUAGES]
    scorers = {model: fit(training_examples(corpora, fold), 0) for model, fold in HELD_OUT.items()}
    general = trust_examples(options.data, options.results, scorers["final"], LANGUAGES)
    scorers["trust"] = fit_trust([*general, *manual_examples(options.manuals, scorers["final"])])
    for model, trees in scorers.items():
        write_trees(shipped(model), trees)
