"""Our stages and their peers, as functions that speed.py runs in processes of their own.

Each imports what it needs itself, so that a process's memory is that of its one stage.
"""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from common import cpu_seconds, memory_mb


def parse_to_gold(dump: Path, folder: Path) -> tuple[float, float]:
    """Like the peer's, this time includes the imports."""
    start = time.process_time()
    from abbrmine.gold.build import build_gold, read_raw_pairs
    from abbrmine.wiki.parse import parse_dump
    from abbrmine.wiki.pieces import plan_dump

    plan_dump([(dump, None)], None, folder / "plan", parts=1)
    parse_dump(folder / "plan", folder / "documents", folder / "pairs", folder / "counts", part=0, language="en")
    build_gold(read_raw_pairs([folder / "pairs"], ["redirects", "disambiguation"]), folder / "gold", folder / "counts")
    return time.process_time() - start, memory_mb()


def _word_texts(tokens: Path) -> Iterator[list[str]]:
    from abbrmine.text.blocks import read_blocks

    for block in read_blocks([tokens]):
        for start, end in block.spans():
            yield [block.words[word] for word in block.token_words[start:end].tolist()]


def write_phrases(tokens: Path, folder: Path) -> None:
    """A million distinct phrases of two to four words, drawn from the text, and that text with spaced tokens."""
    import random

    generator, phrases = random.Random(0), set()
    with (folder / "spaced").open("w", encoding="utf-8") as spaced:
        for words in _word_texts(tokens):
            spaced.write(f" {' '.join(words)} \n")
            for start in generator.sample(range(len(words)), len(words) // 10):
                phrase = words[start : start + generator.randint(2, 4)]
                if len(phrase) > 1 and all(word.isalpha() for word in phrase):
                    phrases.add(" ".join(phrase))
    (folder / "phrases").write_text("\n".join(generator.sample(sorted(phrases), 1_000_000)), encoding="utf-8")


def _phrases(folder: Path) -> list[str]:
    return (folder / "phrases").read_text(encoding="utf-8").split("\n")


def count_with_trie(tokens: Path, folder: Path) -> tuple[float, float, int]:
    """Return the CPU time of the scan, the peak memory of building the index, and the number of matches."""
    import numpy as np

    from abbrmine.text.blocks import read_blocks
    from abbrmine.text.phrases import build_trie, document_units, find_phrases

    phrases = _phrases(folder)
    build_trie([["warm up"]])
    before = _reset_peak()
    trie, _ = build_trie(phrases[start : start + 100_000] for start in range(0, len(phrases), 100_000))
    memory = memory_mb() - before
    counts = np.zeros(len(phrases) + 1, np.int64)
    start = time.process_time()
    for block in read_blocks([tokens]):
        counts += np.bincount(find_phrases(trie, document_units(block))[0], minlength=len(counts))
    return time.process_time() - start, memory, int(counts.sum())


def count_with_aho_corasick(tokens: Path, folder: Path) -> tuple[float, float, int]:
    import numpy as np
    from ahocorasick_rs import AhoCorasick

    phrases = [f" {phrase} " for phrase in _phrases(folder)]
    before = _reset_peak()
    automaton = AhoCorasick(phrases, store_patterns=False)
    memory = memory_mb() - before
    counts = np.zeros(len(phrases), np.int64)
    start = time.process_time()
    with (folder / "spaced").open(encoding="utf-8") as texts:
        for text in texts:
            np.add.at(counts, [match[0] for match in automaton.find_matches_as_indexes(text, overlapping=True)], 1)
    return time.process_time() - start, memory, int(counts.sum())


def _reset_peak() -> float:
    Path("/proc/self/clear_refs").write_text("5")
    return memory_mb("VmRSS")


def our_cbow(tokens: Path, vocabulary: Path, folder: Path) -> float:
    import gensim  # noqa: F401 (neither side's time includes this import)

    from abbrmine.pairs.cbow import train_cbow

    settings = {"dimensions": 300, "window": 5, "epochs": 5, "seed": 0, "threads": 1}
    return cpu_seconds(lambda: train_cbow([tokens], vocabulary, folder / "cbow.npy", **settings))


def bare_cbow(tokens: Path, vocabulary: Path, folder: Path) -> float:
    """The same words, given to gensim as a finished file."""
    from gensim.models import Word2Vec

    with (folder / "words").open("w", encoding="utf-8") as file:
        for words in _word_texts(tokens):
            kept = [word for word in words if any(map(str.isalnum, word))]
            file.writelines(" ".join(kept[start : start + 2000]) + "\n" for start in range(0, len(kept), 2000))
    return cpu_seconds(lambda: Word2Vec(corpus_file=str(folder / "words"), vector_size=300, epochs=5, workers=1))


def our_lsa(tokens: list[Path], vocabulary: Path, folder: Path) -> tuple[float, float]:
    from abbrmine.pairs.lsa import train_lsa
    from abbrmine.pipeline.settings import Lsa

    cpu = cpu_seconds(
        lambda: train_lsa(tokens, vocabulary, folder / "lsa.npy", **Lsa().model_dump(), seed=0, threads=1)
    )
    return cpu, memory_mb()


def repeated_vocabulary(vocabulary: Path, times: int) -> Path:
    import pyarrow.compute as pc

    from abbrmine.storage.schemas import VOCABULARY
    from abbrmine.storage.tables import read_table, write_tables

    table, path = read_table(vocabulary, VOCABULARY), vocabulary.with_suffix(".repeated")
    write_tables(path, VOCABULARY, [table.set_column(2, "documents", pc.multiply(table["documents"], times))])
    return path


def _tfidf(tokens: Path, vocabulary: Path) -> Any:
    from scipy import sparse

    from abbrmine.pairs.lsa import tfidf_blocks
    from abbrmine.storage.tables import count_rows

    terms = count_rows([vocabulary])
    blocks = [sparse.csr_matrix(block, (len(block[2]) - 1, terms)) for block in tfidf_blocks([tokens], vocabulary)]
    return sparse.vstack(blocks)


def lsa_energy(tokens: Path, vocabulary: Path, folder: Path) -> float:
    """The energy of the matrix inside our subspace, over that inside the best one of the same rank."""
    import numpy as np

    matrix, vectors = _tfidf(tokens, vocabulary), np.load(folder / "lsa.npy")
    exact = np.linalg.eigvalsh((matrix @ matrix.T).toarray())[-vectors.shape[1] :].sum()
    return float(np.square(matrix @ np.linalg.qr(vectors)[0], dtype=np.float64).sum() / exact)


def gensim_lsa(tokens: Path, vocabulary: Path) -> tuple[float, float]:
    """The peer starts from the finished TF-IDF matrix; ours has to make it."""
    from gensim.matutils import Sparse2Corpus
    from gensim.models import LsiModel

    matrix = _tfidf(tokens, vocabulary)
    corpus, words = Sparse2Corpus(matrix, documents_columns=False), dict(enumerate(map(str, range(matrix.shape[1]))))
    return cpu_seconds(lambda: LsiModel(corpus, num_topics=300, id2word=words)), memory_mb()


def write_synthetic_mentions(folder: Path, rows: int) -> list[Path]:
    """Skewed like real mentions: a few short forms have millions, and most pairs are seen once."""
    import numpy as np
    import pyarrow as pa
    import pyarrow.compute as pc

    from abbrmine.storage.schemas import MENTIONS, PLACE
    from abbrmine.storage.tables import write_tables

    random, size = np.random.default_rng(0), 1_000_000
    paths = [folder / f"mentions-{number}.parquet" for number in range(rows // size)]
    for number, path in enumerate(paths):
        short, long = (pa.array((top ** random.random(size)).astype(int)).cast(pa.string()) for top in (1e6, 1e4))
        long = pc.binary_join_element_wise("expansion", long, "of form", short, " ")
        columns = {"short": pc.binary_join_element_wise("SF", short, ""), "key": long, "long": long}
        columns |= {"defined": np.zeros(size, int), "cooccurring": np.ones(size, int)}
        columns |= {
            "distance": random.integers(1000, size=size),
            "similarity": random.uniform(0.5, 0.9, size).astype("f4"),
        }
        write_tables(path, MENTIONS, [pa.table(columns | dict.fromkeys(PLACE, number * size + np.arange(size)))])
    return paths


def merge(shards: list[Path], folder: Path) -> tuple[float, float, int]:
    from abbrmine.glass.candidates import merge_mentions
    from abbrmine.storage.tables import count_rows

    cpu = cpu_seconds(lambda: merge_mentions(shards, folder / "candidates", threshold=0.05, max_per_short=100))
    return cpu, memory_mb(), count_rows([folder / "candidates"])
