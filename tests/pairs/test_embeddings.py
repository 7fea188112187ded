import math
import random

import numpy as np
import pytest
from scipy import sparse
from support.workflow import rows

from abbrmine.pairs.cbow import train_cbow, write_training_text
from abbrmine.pairs.cosines import form_words, similarity_features
from abbrmine.pairs.lsa import tfidf_blocks, train_lsa
from abbrmine.pairs.vocabulary import build_vocabulary, read_word_ids
from abbrmine.text.blocks import write_blocks


def corpus(folder, texts):
    write_blocks(enumerate(texts), folder / "tokens", language="en")
    build_vocabulary([folder / "tokens"], folder / "words", min_count=1, max_words=1000)
    return [folder / "tokens"], folder / "words"


def topical_texts(count):
    generator = random.Random(0)
    return [" ".join(f"t{number % 4}w{generator.randrange(30)}" for _ in range(40)) for number in range(count)]


def test_similarity_of_mean_vectors():
    vectors, ids = np.array([[1, 0], [0, 1], [2, 0]], np.float32), {"AB": 0, "up": 1, "right": 2}
    forms = ["AB", "AB", "AB", "ab"], ["up-right unknown", "right", "unknown", "up"]
    features = similarity_features(vectors, *(form_words(each, ids, "en") for each in forms))
    cosine = 2 / math.sqrt(5)
    assert features["cosine"] == pytest.approx([cosine, 1, 0, 0])
    assert features["exp"] == pytest.approx([math.exp(cosine), math.e, 0, 0])
    recentred = (cosine + 1) / 2
    assert features["logit"] == pytest.approx([math.log(recentred / (1 - recentred)), 9.903, 0, 0], rel=1e-3)
    assert features["missing"].tolist() == [0, 0, 1, 1]


@pytest.mark.parametrize("documents", [3, 200])
def test_lsa_matches_the_exact_svd(tmp_path, documents):
    files = corpus(tmp_path, topical_texts(documents))
    for threads in (1, 3):
        train_lsa(*files, tmp_path / f"{threads}.npy", dimensions=5, passes=6, seed=0, threads=threads)
    vectors = np.load(tmp_path / "1.npy")
    assert np.array_equal(vectors, np.load(tmp_path / "3.npy"))
    [block] = tfidf_blocks(*files)
    _, values, terms = np.linalg.svd(sparse.csr_matrix(block).toarray(), full_matrices=False)
    exact = terms[:4].T * values[:4]
    assert vectors[:, :4] @ vectors[:, :4].T == pytest.approx(exact @ exact.T, abs=1e-3)


def test_tfidf_weights(tmp_path):
    files = corpus(tmp_path, ["a a b", "b"])
    [block] = tfidf_blocks(*files)
    first = np.array([(1 + math.log(2)) * math.log(3), math.log(1.5)])
    assert sparse.csr_matrix(block).toarray() == pytest.approx(np.array([first / np.linalg.norm(first), [0, 1]]))


def test_cbow_rows_follow_the_vocabulary(tmp_path):
    files = corpus(tmp_path, topical_texts(800))
    train_cbow(*files, tmp_path / "cbow.npy", dimensions=10, window=5, epochs=5, seed=0, threads=1)
    vectors, words = np.load(tmp_path / "cbow.npy"), list(read_word_ids(files[1]))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    neighbours = np.argsort(vectors @ vectors.T)[:, -2]
    assert [words[row][:2] for row in neighbours] == [word[:2] for word in words]


def test_no_word_of_a_long_document_is_lost_to_gensim(tmp_path):
    files = corpus(tmp_path, ["a " * 25_000, "...", "b, b"])
    write_training_text(*files, tmp_path / "text", words=len(rows(files[1])))
    lines = [line.split() for line in (tmp_path / "text").read_text().splitlines()]
    assert max(map(len, lines)) <= 10_000
    assert (sum(map(len, lines)), lines[-1]) == (25_002, ["1", "1"])
