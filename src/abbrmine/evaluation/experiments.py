"""Xu and Huang's two experiments (sections 6.2 and 6.3): a split by document, and transfer to another domain."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from hashlib import blake2b

from abbrmine.extractors.definition import Definition
from abbrmine.extractors.xu_huang.afp import afp
from abbrmine.extractors.xu_huang.fitting import fit_svm
from abbrmine.extractors.xu_huang.svm import read_svm, svm, write_svm
from abbrmine.readers.labelled import Labelled, pair_key, read_labelled
from abbrmine.storage.files import StrPath
from abbrmine.storage.spreadsheets import write_sheet

Extractor = Callable[[str], Iterable[Definition]]
COLUMNS = ("experiment", "trained_on", "tested_on", "method", "precision", "recall", "f1")


def is_for_training(document: Labelled, seed: int) -> bool:
    """Half of the documents, by a hash of their text, so that a repeated document is never on both sides."""
    return (
        blake2b(f"{seed} {' '.join(document.text.split())}".encode(errors="replace"), digest_size=1).digest()[0] < 128
    )


def precision_recall_f1(extractor: Extractor, documents: Iterable[Labelled]) -> tuple[float, ...]:
    """Over each document's distinct pairs. A definition that no candidate covers is a miss like any other."""
    right = found = labelled = 0
    for document in documents:
        pairs = {pair_key(each.short, each.long) for each in extractor(document.text)}
        right, found, labelled = right + len(pairs & document.pairs), found + len(pairs), labelled + len(document.pairs)
    return right / max(found, 1), right / max(labelled, 1), 2 * right / max(found + labelled, 1)


def train_on_half(labelled: StrPath, output: StrPath, *, inverse_penalty: float, seed: int) -> None:
    half = [document for document in read_labelled(labelled) if is_for_training(document, seed)]
    write_svm(
        output, fit_svm(half, source=f"The training half of {labelled}", inverse_penalty=inverse_penalty, seed=seed)
    )


def run_experiments(sets: Mapping[str, StrPath], models: Sequence[StrPath], output: StrPath, *, seed: int) -> None:
    """Test each set's model on that set's other half, and on all that it has not seen of every other set."""
    documents = {name: read_labelled(path) for name, path in sets.items()}
    rows = []
    for trained_on, model in zip(sets, models, strict=True):
        methods: dict[str, Extractor] = {"afp": afp, "svm": partial(svm, weights=read_svm(model))}
        seen = {each.text for each in documents[trained_on] if is_for_training(each, seed)}
        for tested_on in sets:
            unseen = [each for each in documents[tested_on] if each.text not in seen]
            experiment = "split" if tested_on == trained_on else "transfer"
            for method, extractor in methods.items():
                scores = precision_recall_f1(extractor, unseen)
                rows.append((experiment, trained_on, tested_on, method, *(f"{score:.4f}" for score in scores)))
    write_sheet(output, COLUMNS, sorted(rows))
