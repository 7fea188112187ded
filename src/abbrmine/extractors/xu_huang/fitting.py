"""Fitting Xu and Huang's linear SVM."""

from collections.abc import Iterable

import numpy as np

from abbrmine.compute.jit import Array
from abbrmine.errors import InputError
from abbrmine.extractors.xu_huang.acronyms import likely_acronyms
from abbrmine.extractors.xu_huang.features import FEATURES, candidates
from abbrmine.readers.labelled import Labelled, pair_key

# Nearly all candidates are wrong, and plainly so. Those without most of the letters are sampled, and weigh more.
_EASY_SHARE = 0.05
_IN_ORDER, _FIRST_LETTER = FEATURES.index("letters_in_order"), FEATURES.index("first_letters_match")
_OFFSET = FEATURES.index("offset")


def fit_svm(documents: Iterable[Labelled], *, source: str, inverse_penalty: float = 1.0, seed: int = 0) -> Array:
    """Return w and then b. `source` names the documents in an error."""
    from sklearn.svm import LinearSVC

    generator = np.random.default_rng(seed)
    rows, labels, weights = [np.empty((0, len(FEATURES)), np.float32)], [np.empty(0, bool)], [np.empty(0)]
    for _, _, text, pairs in documents:
        for acronym in likely_acronyms(text):
            spans, features = candidates(acronym)
            right = np.zeros(len(spans), bool)
            if any(short == acronym.text.casefold() for short, _ in pairs):
                right[:] = [pair_key(acronym.text, text[start:end]) in pairs for start, end in spans.tolist()]
            hard = right | (
                (features[:, _IN_ORDER] > 0.6) & ((features[:, _FIRST_LETTER] > 0) | (features[:, _OFFSET] < 0.15))
            )
            kept = hard | (generator.random(len(spans)) < _EASY_SHARE)
            rows.append(features[kept])
            labels.append(right[kept])
            weights.append(np.where(hard[kept], 1, 1 / _EASY_SHARE))
    right = np.concatenate(labels)
    if right.all() or not right.any():
        raise InputError(f"{source} has no labelled pair whose forms stand near each other in a sentence. Add labels.")
    # More weight on right candidates balances precision and recall, which the imbalance otherwise tips.
    model = LinearSVC(C=inverse_penalty, dual=False, class_weight={True: 3})
    model.fit(np.concatenate(rows), right, sample_weight=np.concatenate(weights))
    return np.append(model.coef_[0], model.intercept_)
