"""Choosing each acronym's expansion with a linear SVM (section 4.3.1)."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

from abbrmine.compute.jit import Array
from abbrmine.extractors.definition import Definition, define
from abbrmine.extractors.xu_huang.acronyms import likely_acronyms
from abbrmine.extractors.xu_huang.features import FEATURES, candidates
from abbrmine.storage.files import StrPath, read_json, write_json

DATA_FILES = ("weights/svm.json",)
SHIPPED = Path(__file__).parent / DATA_FILES[0]


def write_svm(path: StrPath, weights: Array) -> None:
    """`weights` are w and then b."""
    *named, bias = (round(float(weight), 5) for weight in weights)
    write_json(path, "svm extractor", {"weights": dict(zip(FEATURES, named, strict=True)), "bias": bias})


def read_svm(path: StrPath) -> Array:
    stored = read_json(path, "svm extractor")
    return np.array([*(stored["weights"][name] for name in FEATURES), stored["bias"]])


@cache
def shipped_svm() -> Array:
    return read_svm(SHIPPED)


def svm(text: str, weights: Array) -> Iterator[Definition]:
    """The best positive candidate of each occurrence. The score squeezes its margin into 0.5 to 1."""
    for acronym in likely_acronyms(text):
        spans, features = candidates(acronym)
        margins = features @ weights[:-1] + weights[-1]
        if len(margins) and margins[best := margins.argmax()] > 0:
            start, end = spans[best].tolist()
            yield define(text, acronym.span, (start, end), float(1 / (1 + np.exp(-margins[best]))))
