"""Near-synonymy (section 4.1.1): word2vec's continuous bag of words, trained by gensim."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

from abbrmine.pairs.epochs import Epochs, epochs_for
from abbrmine.pairs.vocabulary import vocabulary_documents
from abbrmine.storage.files import StrPath, scratch, write_array
from abbrmine.storage.schemas import VOCABULARY
from abbrmine.storage.tables import read_table

logger = logging.getLogger(__name__)
_LINE_WORDS = 2_000  # gensim drops what a line has beyond 10,000


def train_cbow(
    tokens: Sequence[StrPath],
    vocabulary: StrPath,
    output: StrPath,
    *,
    dimensions: int,
    window: int,
    epochs: Epochs,
    seed: int,
    threads: int,
) -> None:
    """Write a vector for each row of the vocabulary. With one thread the result is repeatable."""
    from gensim.models import Word2Vec

    counts = read_table(vocabulary, VOCABULARY, ["count"])["count"].to_pylist()
    if len(counts) < 2:  # nothing to predict from: every similarity will be missing
        return write_array(output, np.zeros((len(counts), dimensions), np.float32))
    passes = epochs_for(sum(counts), epochs)
    logger.info("%d epochs of %s words", passes, f"{sum(counts):,}")
    model = Word2Vec(vector_size=dimensions, window=window, min_count=1, workers=threads, seed=seed, sorted_vocab=0)
    model.build_vocab_from_freq({f"{row:x}": count for row, count in enumerate(counts)})
    with scratch(output) as folder:
        # gensim uses all its threads only when it reads a file.
        write_training_text(tokens, vocabulary, folder / "text", words=len(counts))
        model.train(corpus_file=str(folder / "text"), total_words=sum(counts), epochs=passes)
    write_array(output, model.wv.vectors)


def write_training_text(tokens: Sequence[StrPath], vocabulary: StrPath, path: Path, *, words: int) -> None:
    """Write each document on lines of its own, with a word as its vocabulary row in hexadecimal."""
    spellings = pa.array([*(f"{row:x} " for row in range(words)), "\n"])
    with path.open("wb") as file:
        for rows, ends in vocabulary_documents(tokens, vocabulary):
            starts = [0, *ends[:-1]]
            cuts = [cut for start, end in zip(starts, ends, strict=True) for cut in range(end, start, -_LINE_WORDS)]
            if cuts:
                file.write(spellings.take(np.insert(rows, cuts, words)).buffers()[2])
