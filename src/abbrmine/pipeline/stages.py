"""The stages from the documents table to the glossary, which need no gold.

They are declared once. The workflow's rules take their files and functions from here, and so does `abbrmine mine`.
"""

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from abbrmine.pipeline.digest import module_file


class Each(str):
    """A pattern that stands for a list of files: those of all parts or shards, or a sharded job's own among them."""


class Stage(NamedTuple):
    """Files are patterns under a corpus's folder. They, and the options, go to the function by name."""

    title: str
    function: str  # module:name, which is imported only when it runs
    inputs: Mapping[str, str]
    outputs: Mapping[str, str]
    options: tuple[str, ...] = ()
    cost: float = 1  # about its percentage of `mine`'s time

    @property
    def is_sharded(self) -> bool:
        return any("{shard}" in pattern for pattern in self.outputs.values())

    @property
    def module(self) -> Path:
        path = module_file(self.function.partition(":")[0])
        assert path, self.function
        return path

    def run(self, files: Mapping[str, Any], options: Mapping[str, Any]) -> None:
        """`options` may hold more than this stage takes."""
        module, _, name = self.function.partition(":")
        getattr(import_module(module), name)(**files, **{option: options[option] for option in self.options})


DOCUMENTS = Each("documents/{part}.parquet")
TOKENS = "tokens/{shard}.parquet"
SIGHTINGS = "extended/sightings/{shard}.parquet"
PROPOSALS = "proposals.parquet"
INDEX = "counts/{pairs}/tries.npz"  # the workflow counts its candidates and its gold by the same stages
SHARD_COUNTS = "counts/{pairs}/{shard}.parquet"
COUNTS = "counts/proposals.npz"
FEATURES = "extended/features.parquet"
ENTRIES, ENTRY_INDEX = "extended/entries.parquet", "senses/index.npz"
USES, TERMS = "senses/uses/{shard}.parquet", "senses/terms/{shard}.parquet"
SENSES, UNEXPLAINED = "senses.parquet", "senses/unexplained.parquet"
DICTIONARY, UNDEFINED, PAGE = "dictionary.parquet", "undefined.parquet", "glossary.html"

# By the names of their rules, in the order in which they run.
STAGES = {
    "tokenise": Stage(
        "Splitting words",
        "abbrmine.documents.shards:tokenise_shard",
        {"documents": DOCUMENTS},
        {"output": TOKENS},
        ("shard", "shards", "language", "source"),
        cost=16,
    ),
    "find_sightings": Stage(
        "Finding pairs",
        "abbrmine.miner.proposals.sightings:find_sightings",
        {"tokens": TOKENS},
        {"output": SIGHTINGS},
        ("language",),
        cost=38,
    ),
    "merge_sightings": Stage(
        "Merging pairs",
        "abbrmine.miner.proposals.merge:merge_sightings",
        {"sightings": Each(SIGHTINGS)},
        {"output": PROPOSALS},
        ("max_per_short", "threads"),
        cost=5,
    ),
    "index_pairs": Stage(
        "Indexing pairs",
        "abbrmine.text.counts:write_index",
        {"pairs": "{pairs}.parquet"},
        {"output": INDEX},
        ("table",),
    ),
    "count_shard": Stage(
        "Counting pairs",
        "abbrmine.text.counts:count_shard",
        {"index": INDEX, "tokens": Each(TOKENS)},
        {"output": SHARD_COUNTS},
        cost=8,
    ),
    "sum_counts": Stage(
        "Adding up",
        "abbrmine.text.counts:sum_counts",
        {"index": INDEX, "shards": Each(SHARD_COUNTS)},
        {"output": "counts/{pairs}.npz"},
    ),
    "build_extended_features": Stage(
        "Comparing pairs",
        "abbrmine.miner.features.table:build_extended_features",
        {"proposals": PROPOSALS, "counts": COUNTS},
        {"output": FEATURES},
        ("language", "threads"),
        cost=10,
    ),
    "score_entries": Stage(
        "Scoring pairs",
        "abbrmine.miner.entries.scoring:score_entries",
        {
            "documents": DOCUMENTS,
            "tokens": Each(TOKENS),
            "proposals": PROPOSALS,
            "counts": COUNTS,
            "features": FEATURES,
        },
        {"output": ENTRIES},
        ("language", "min_score", "reviews", "threads"),
        cost=10,
    ),
    "index_entries": Stage(
        "Indexing entries",
        "abbrmine.senses.entry_index:index_entries",
        {"entries": ENTRIES},
        {"output": ENTRY_INDEX},
        ("threads",),
    ),
    "find_uses": Stage(
        "Finding uses",
        "abbrmine.senses.uses:find_uses",
        {"tokens": TOKENS, "entries": ENTRIES, "index": ENTRY_INDEX},
        {"uses": USES, "terms": TERMS},
        ("language",),
        cost=12,
    ),
    "assign_senses": Stage(
        "Telling meanings apart",
        "abbrmine.senses.assign:assign_senses",
        {"entries": ENTRIES, "uses": Each(USES), "terms": Each(TERMS)},
        {"senses": SENSES, "assigned": "senses/assigned.parquet", "unexplained": UNEXPLAINED},
        ("threads",),
        cost=6,
    ),
    "build_dictionary": Stage(
        "Making the lists",
        "abbrmine.miner.dictionary:build_dictionary",
        {
            "documents": DOCUMENTS,
            "entries": ENTRIES,
            "senses": SENSES,
            "unexplained": UNEXPLAINED,
            "terms": Each(TERMS),
        },
        {"dictionary": DICTIONARY, "undefined": UNDEFINED},
        ("language", "reviews", "references", "general", "threads"),
        cost=4,
    ),
    "write_glossary": Stage(
        "Writing the page",
        "abbrmine.glossary.page:write_page",
        {"dictionary": DICTIONARY, "undefined": UNDEFINED},
        {"output": PAGE},
        ("title", "language"),
    ),
}
