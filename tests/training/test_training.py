import numpy as np

from abbrmine.extractors.neural.judging import FEATURES
from abbrmine.extractors.neural.network import choose
from abbrmine.training.network import Choice, fit_network
from abbrmine.training.samples import defining_sentences


def test_a_pair_is_shown_by_the_first_sentence_that_defines_it():
    texts = [
        "No pump (HP) here. A Heat Pump (HP) hums. It is cold.",
        "Another heat pump (HP) stands by.",
        "昨日のこと。日本銀行（日銀）は据え置いた。次の文。",
    ]
    pairs = [("hp", "heat pump"), ("日銀", "日本銀行"), ("ac", "air conditioner")]
    assert defining_sentences(texts, pairs) == ["A Heat Pump (HP) hums.", "日本銀行（日銀）は据え置いた。"]


def test_a_fitted_network_learns_which_span_is_right_and_when_none_is():
    generator = np.random.default_rng(0)

    def site():
        features, answer = np.zeros((3, FEATURES), np.float16), generator.integers(-1, 3)
        features[:, 1] = generator.random(3)
        features[:, 0] = np.arange(3) == answer
        return Choice(features, answer)

    network = fit_network([site() for _ in range(2000)])
    for features, answer, _ in (site() for _ in range(20)):
        [best], [score] = choose(np.zeros((3, 1), np.int64), features.astype(np.float32), 1, *network)
        assert (best if score > 0.5 else -1) == answer
