"""What one job is expected to cost: its rule's fit, for the size of its corpus and for the settings."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from abbrmine.pairs.epochs import epochs_for
from abbrmine.pipeline.corpora import Corpus
from abbrmine.pipeline.fits import Cost, exponent, measurements, value_at
from abbrmine.pipeline.settings import Settings

EFFICIENCY = 0.8  # of a job's threads; assumed, since the rehearsal ran on two cores
REHEARSED = Settings.model_validate({"cbow": {"epochs": 1}})

_WORDS_PER_GIGABYTE = 160e6
_VOCABULARY_AT_A_GIGABYTE, _VOCABULARY_POWER = 330_000, 0.6  # a little above English's, as most languages are
_SAMPLED_PER_GIGABYTE = {"train_alignment": 60_000, "train_extended": 115_000}  # as `max_pairs` counts them
_FLOAT_MB = 4e-6
_MODELS = 4  # three folds' and the final one

# The least and the most exponent of each of a cost's fields, since noise can give any. No rule holds more than its
# pairs, and those grow as the 0.88th power of the real corpus.
_TIME, _MEMORY, _DISK = (1, 1.15), (0, 0.88), (0, 1)
_POWERS = (_TIME, _TIME, _MEMORY, _MEMORY, _MEMORY, _DISK, _DISK)
# Each holds one block of text at a time, so only what it maps goes on growing.
_BOUNDED = ("parse_dump", "tokenise", "find_mentions", "find_sightings", "count_shard", "find_uses")
# The rehearsal does not run these.
_MEASURED_AS = {
    "export_sample": "evaluate",
    "correct_curve": "evaluate",
    "plot_corrected": "plot_curves",
    "download_labelled": "download_wikipedia",
}


class Matrices(NamedTuple):
    """How many a rule holds, of each embedding's size."""

    cbow: float
    lsa: float


_VECTORS = {
    "train_cbow": Matrices(2, 0),
    "train_lsa": Matrices(0, 2.4),
    "build_features": Matrices(1, 1),
    "build_extended_features": Matrices(0.5, 0.5),  # it maps both, and reads only some rows
}
# The settings that a rule's memory falls with.
LOWERED_BY = {
    "train_cbow": "vocabulary.max_words or cbow.dimensions",
    "train_lsa": "vocabulary.max_words or lsa.dimensions",
    "build_features": "vocabulary.max_words, cbow.dimensions or lsa.dimensions",
    "build_extended_features": "vocabulary.max_words, cbow.dimensions or lsa.dimensions",
    "train_alignment": "alignment.max_pairs",
    "train_extended": "extended.max_pairs",
}


def is_measured(rule: str, wildcards: Mapping[str, str]) -> bool:
    return measured_name(rule, wildcards) in measurements()


def measured_name(rule: str, wildcards: Mapping[str, str]) -> str:
    """The rules that count are measured for each kind of pairs."""
    return f"{rule}.{wildcards['pairs']}" if "pairs" in wildcards else _MEASURED_AS.get(rule, rule)


def job_cost(rule: str, wildcards: Mapping[str, str], corpus: Corpus | None, settings: Settings) -> Cost:
    """A job that belongs to no corpus costs what it does on the smallest."""
    gigabytes = min(corpus.gigabytes, _sampled_gigabytes(rule, settings)) if corpus else 0
    cost = _without_vectors(measured_name(rule, wildcards), gigabytes)
    held, written = _vectors_mb(rule, gigabytes, settings) if corpus and corpus.has_gold else (0, 0)
    work = _training_work(rule, gigabytes, settings) / _training_work(rule, gigabytes, REHEARSED)
    counts = {"shard": corpus.shards, "part": corpus.parts, "model": _MODELS} if corpus else {}
    jobs = next((count for wildcard, count in counts.items() if wildcard in wildcards), 1)
    return cost._replace(
        serial_seconds=cost.serial_seconds / jobs,
        parallel_seconds=cost.parallel_seconds * work / jobs,
        memory_mb=cost.memory_mb + held,
        disk_mb=(cost.disk_mb + written) / jobs,
    )


def peak_mb(cost: Cost, threads: int) -> float:
    return cost.memory_mb + cost.worker_mb * (threads - 1)


def seconds(cost: Cost, threads: int) -> float:
    return cost.serial_seconds + cost.parallel_seconds / max(EFFICIENCY * threads, 1)


@cache
def _without_vectors(name: str, gigabytes: float) -> Cost:
    """Word vectors are left out of the fit, since their size follows from the settings and has a cap."""
    sizes, costs = list(measurements()[name]), []
    for size, cost in measurements()[name].items():
        held, written = _vectors_mb(name, size, REHEARSED)
        costs.append(cost._replace(memory_mb=cost.memory_mb - held, disk_mb=max(cost.disk_mb - written, 0)))
    # A worker holds one batch, whatever the corpus. Smaller rehearsals had too few batches to start any.
    cost = _fitted(gigabytes, sizes, costs)._replace(worker_mb=costs[bisect_left(sizes[:-1], gigabytes)].worker_mb)
    if name.partition(".")[0] not in _BOUNDED:
        return cost
    within = _fitted(min(gigabytes, sizes[-1]), sizes, costs)
    return cost._replace(memory_mb=within.memory_mb + cost.mapped_mb - within.mapped_mb)


def _fitted(gigabytes: float, sizes: Sequence[float], costs: Sequence[Cost]) -> Cost:
    return Cost(
        *(
            value_at(gigabytes, sizes, values, min(max(exponent(sizes, values), least), most))
            for (least, most), values in zip(_POWERS, zip(*costs, strict=True), strict=True)
        )
    )


def _sampled_gigabytes(rule: str, settings: Settings) -> float:
    """A rule that trains on a sample costs no more than on the text that fills it."""
    most = {"train_alignment": settings.alignment.max_pairs, "train_extended": settings.extended.max_pairs}
    return most[rule] / _SAMPLED_PER_GIGABYTE[rule] if rule in most else math.inf


def _vectors_mb(rule: str, gigabytes: float, settings: Settings) -> tuple[float, float]:
    """What a rule holds of word vectors, and what it writes."""
    if rule not in _VECTORS:
        return 0, 0
    as_if = gigabytes * REHEARSED.vocabulary.min_count / settings.vocabulary.min_count
    words = min(settings.vocabulary.max_words, _VOCABULARY_AT_A_GIGABYTE * as_if**_VOCABULARY_POWER)
    cbow, lsa = (words * section.dimensions * _FLOAT_MB for section in (settings.cbow, settings.lsa))
    return _VECTORS[rule].cbow * cbow + _VECTORS[rule].lsa * lsa, {"train_cbow": cbow, "train_lsa": lsa}.get(rule, 0)


def _training_work(rule: str, gigabytes: float, settings: Settings) -> int:
    """In proportion to the time of an embedding's threads."""
    if rule == "train_cbow":
        return settings.cbow.dimensions * epochs_for(gigabytes * _WORDS_PER_GIGABYTE, settings.cbow.epochs)
    return settings.lsa.dimensions * settings.lsa.passes if rule == "train_lsa" else 1
