"""Project each rule's cost on whole Wikipedias from the English sample. docs/performance.md states the assumptions."""

from tabulate import tabulate

from abbrmine.pipeline.corpora import WIKIPEDIA_GIGABYTES

CORES = 16
SAMPLE_GIGABYTES = 0.137
XML_PER_TEXT = 5
XML_GIGABYTES_PER_SECOND = 0.008
LARGE_VOCABULARY_SPEED = 0.45
EFFICIENCY = 0.8  # of one job's threads or workers
DOWNLOAD_GIGABYTES = {"en": 26, "de": 8, "fr": 7, "it": 4.3, "es": 5, "ru": 6.2, "ja": 4.5}

# From workflow.py's list of jobs, less about a second each for starting: CPU seconds on the sample, the cores in use,
# GB of memory (fixed, and for each GB of text), and MB on disk for the sample, scratch files included.
# For the rules in WORKERS, these are the main process's time and memory alone.
RULES = {
    "parse_dump": (SAMPLE_GIGABYTES * XML_PER_TEXT / XML_GIGABYTES_PER_SECOND, CORES, 0.3, 0, 55),
    "tokenise": (27, CORES, 0.5, 0, 57),
    "find_mentions": (15, CORES, 0.6, 0, 4),
    "merge_mentions": (0.5, 1, 0.9, 0, 12),
    "index_pairs": (0.5, 1, 0.3, 0.05, 3),
    "count_shard": (10, CORES, 0.5, 0.04, 60),
    "build_vocabulary": (1, 1, 0.9, 0, 10),
    "train_cbow": (310 / LARGE_VOCABULARY_SPEED, EFFICIENCY * CORES, 3.3, 0, 100),
    "train_lsa": (17 / LARGE_VOCABULARY_SPEED, 3, 3.6, 0, 60),
    "build_features": (1, 1, 2.9, 0.02, 3),
    "gold, label_candidates": (3, 1, 0.5, 0.01, 3),
    "train_alignment, train_combiners": (4, 4, 1, 0.08, 0),
    "find_sightings": (39, CORES, 0.8, 0, 26),
    "merge_sightings": (1.2, 1, 1.2, 0, 90),
    "counting the proposals": (6, CORES / 3, 0.5, 0.25, 330),
    "build_extended_features": (1.3, 1, 3.2, 0.07, 31),
    "label_proposals, train_extended": (0.25 + 1.6, 1, 1.5, 0.05, 3),  # training takes a sample of fixed size
    "predict, evaluate": (0.5 + 1.1, 1, 0.6, 0.3, 12),
    "build_dictionary": (0.4, 1, 0.6, 0.3, 4),
}
# The workers' CPU seconds on the sample, from parallel.py, and the GB that each holds for itself.
WORKERS = {
    "merge_sightings": (4.8, 0.3),
    "build_extended_features": (12, 0.22),
    "label_proposals, train_extended": (1.4, 0.04),
    "predict, evaluate": (7.7 + 2.7, 0.11),
    "build_dictionary": (11.7, 0.2),
}


def cost(rule: str, language: str) -> tuple[float, float, float]:
    """Minutes on 16 cores, GB of memory for a job, and GB of disk."""
    seconds, cores, memory, memory_per_gigabyte, megabytes = RULES[rule]
    shared_seconds, worker_memory = WORKERS.get(rule, (0, 0))
    text = WIKIPEDIA_GIGABYTES[language]
    if (rule, language) == ("tokenise", "ja"):
        seconds *= 2
    if language == "ru" and rule.startswith(("train_cbow", "train_lsa")):
        seconds /= 2
    scale = text / SAMPLE_GIGABYTES
    elapsed = seconds / cores + shared_seconds / (EFFICIENCY * CORES)
    return elapsed * scale / 60, memory + memory_per_gigabyte * text + worker_memory * CORES, megabytes * scale / 1000


if __name__ == "__main__":
    languages = list(WIKIPEDIA_GIGABYTES)
    costs = {rule: [cost(rule, language) for language in languages] for rule in RULES}
    rows = [["download", *(f"– / – / {DOWNLOAD_GIGABYTES[language]:g}" for language in languages)]]
    rows += [[rule, *("{:.0f} / {:.1f} / {:.1f}".format(*each) for each in row)] for rule, row in costs.items()]
    totals = [tuple(zip(*column, strict=True)) for column in zip(*costs.values(), strict=True)]
    rows.append(["all but the download", *(f"{sum(a):.0f} / {max(b):.1f} / {sum(c):.0f}" for a, b, c in totals)])
    print("Minutes on 16 cores / GB of memory for one job / GB of disk written, scratch files included:\n")
    print(tabulate(rows, ["Rule", *languages], "github"))
