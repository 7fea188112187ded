"""Topical relatedness (section 4.1.2): truncated SVD of the TF-IDF term-by-document matrix.

The matrix A stays on disk. Subspace iteration needs only products with AAᵀ, which add up one document at a time, so
memory depends on the vocabulary and not on the number of documents.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import numpy as np

from abbrmine.compute.jit import Array, kernel
from abbrmine.pairs.vocabulary import vocabulary_documents
from abbrmine.storage.files import StrPath, scratch, write_array
from abbrmine.storage.schemas import TOKENS, VOCABULARY
from abbrmine.storage.tables import count_rows, read_batches, read_table

_OVERSAMPLING = 1.2
_CHUNK = 20_000  # rows of a tall matrix handled at once


def train_lsa(
    tokens: Sequence[StrPath],
    vocabulary: StrPath,
    output: StrPath,
    *,
    dimensions: int,
    passes: int,
    seed: int,
    threads: int,
) -> None:
    """Write UΣ: a vector for each row of the vocabulary."""
    basis = np.zeros((count_rows([vocabulary]), int(dimensions * _OVERSAMPLING)), np.float32)
    random = np.random.default_rng(seed)
    paths: list[Path] = []
    with scratch(output) as folder:
        documents = 0
        for weights, terms, offsets in tfidf_blocks(tokens, vocabulary):
            paths.append(folder / f"{len(paths)}.npz")
            np.savez(paths[-1], weights, terms, offsets)
            # Starting from random sums of documents, not from noise, saves half a pass at almost no cost.
            sizes, numbers = np.diff(offsets), documents + np.arange(len(offsets) - 1)
            signs = np.repeat(np.sign(random.random(len(sizes)) - 0.5).astype(np.float32), sizes)
            cells = terms.astype(np.int64) * basis.shape[1] + np.repeat(numbers % basis.shape[1], sizes)
            np.add.at(basis.reshape(-1), cells, weights * signs)
            documents += len(sizes)
        image = np.empty_like(basis)
        for _ in range(passes - 1):
            _multiply(paths, basis, image, threads)
            basis, image = _transform(image, _inverse_root(_inner(image, image), 1e-12)), basis
        _multiply(paths, basis, image, threads)
    # Nyström: AAᵀ ≈ FFᵀ with F = Y(QᵀY)^-½, and rotating F to its principal axes gives UΣ.
    factor = _transform(image, _inverse_root(_inner(basis, image), 1e-6))
    del basis
    axes = np.linalg.eigh(_inner(factor, factor))[1][:, ::-1]
    write_array(output, _transform(factor, axes)[:, :dimensions])


def tfidf_blocks(tokens: Sequence[StrPath], vocabulary: StrPath) -> Iterator[tuple[Array, Array, Array]]:
    """Yield blocks of documents as CSR (weights, terms, offsets): log counts times IDF, each of unit length."""
    documents = sum(len(row["ends"][0]) for row in read_batches(tokens, TOKENS, ["ends"]))
    idf = np.log((1 + documents) / read_table(vocabulary, VOCABULARY, ["documents"])["documents"].to_numpy())
    for rows, ends in vocabulary_documents(tokens, vocabulary):
        yield _weigh(rows, ends, idf)


@kernel
def _weigh(rows: Array, ends: Array, idf: Array) -> tuple[Array, Array, Array]:
    weights, terms = np.empty(len(rows), np.float32), np.empty(len(rows), np.int32)
    offsets, counts = np.zeros(len(ends) + 1, np.int64), np.zeros(len(idf), np.int32)
    size = 0
    for document in range(len(ends)):
        start = size
        for row in rows[ends[document - 1] if document else 0 : ends[document]]:
            if counts[row] == 0:
                terms[size] = row
                size += 1
            counts[row] += 1
        squares = 0.0
        for at in range(start, size):
            weights[at] = (1 + np.log(counts[terms[at]])) * idf[terms[at]]
            squares += weights[at] * weights[at]
            counts[terms[at]] = 0
        for at in range(start, size):
            weights[at] /= np.sqrt(squares)
        offsets[document + 1] = size
    return weights[:size], terms[:size], offsets


def _multiply(paths: Sequence[Path], basis: Array, image: Array, threads: int) -> None:
    """Set `image` to AAᵀ·basis. Threads take their own columns, so their number changes no sum."""
    image[:] = 0
    stripes = list(pairwise(np.linspace(0, basis.shape[1], threads + 1).astype(int)))
    with ThreadPoolExecutor(threads) as pool:
        for path in paths:
            with np.load(path) as stored:
                weights, terms, offsets = stored.values()
            for job in [pool.submit(_add_documents, weights, terms, offsets, basis, image, *each) for each in stripes]:
                job.result()


@kernel
def _add_documents(
    weights: Array, terms: Array, offsets: Array, basis: Array, image: Array, low: int, high: int
) -> None:
    topic = np.empty(high - low, np.float32)
    for document in range(len(offsets) - 1):
        topic.fill(0)
        for at in range(offsets[document], offsets[document + 1]):
            weight, row = weights[at], basis[terms[at]][low:high]
            for column in range(len(topic)):
                topic[column] += weight * row[column]
        for at in range(offsets[document], offsets[document + 1]):
            weight, row = weights[at], image[terms[at]][low:high]
            for column in range(len(topic)):
                row[column] += weight * topic[column]


def _inner(left: Array, right: Array) -> Array:
    """leftᵀ·right in double precision."""
    total = np.zeros((left.shape[1], right.shape[1]))
    for start in range(0, len(left), _CHUNK):
        chunk = left[start : start + _CHUNK].astype(np.float64)
        total += chunk.T @ (chunk if right is left else right[start : start + _CHUNK].astype(np.float64))
    return total


def _inverse_root(matrix: Array, tolerance: float) -> Array:
    """W with WᵀMW = I, but zero in the directions that a corpus of few documents does not have."""
    values, vectors = np.linalg.eigh((matrix + matrix.T) / 2)
    return np.asarray(vectors / np.sqrt(np.where(values > tolerance * values[-1], values, np.inf)))


def _transform(tall: Array, square: Array) -> Array:
    """tall·square, in place."""
    square = square.astype(np.float32)
    for start in range(0, len(tall), _CHUNK):
        tall[start : start + _CHUNK] = tall[start : start + _CHUNK] @ square
    return tall
