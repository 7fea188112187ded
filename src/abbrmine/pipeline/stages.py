"""From the documents table to the features of its proposals, by the functions that the workflow's rules call."""

import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pyarrow.parquet as pq

from abbrmine.documents.table import read_texts, shard_rows
from abbrmine.miner.dictionary import Sources
from abbrmine.miner.features.table import build_extended_features
from abbrmine.miner.proposals.merge import merge_sightings
from abbrmine.miner.proposals.sightings import find_sightings
from abbrmine.pipeline.jobs import Jobs
from abbrmine.pipeline.settings import Extended
from abbrmine.text.blocks import write_blocks
from abbrmine.text.counts import count_shard, sum_counts, write_index

_SHARD_BYTES = 8_000_000
_MAX_SHARDS = 2048
_COUNTING_JOBS = 16  # each loads the index and writes a count for every pair, so there are few


def run_stages(documents: Sequence[Path], folder: Path, jobs: Jobs, *, language: str | None) -> Sources:
    shards = min(max(math.ceil(_text_bytes(documents) / _SHARD_BYTES), 1), _MAX_SHARDS)
    tokens, sightings = (
        [folder / stage / f"{shard}.parquet" for shard in range(shards)] for stage in ("tokens", "sightings")
    )
    counted = [folder / "counts" / f"{number}.npz" for number in range(min(shards, _COUNTING_JOBS))]
    index = folder / "index.npz"
    made = Sources(
        documents, tokens, *(folder / name for name in ("proposals.parquet", "counts.npz", "features.parquet"))
    )
    jobs.run(
        "Splitting words",
        {path: partial(_tokenise, documents, shard, shards, path, language) for shard, path in enumerate(tokens)},
    )
    jobs.run(
        "Finding pairs",
        {
            output: partial(find_sightings, shard, output, language=language)
            for shard, output in zip(tokens, sightings, strict=True)
        },
    )
    merge = partial(merge_sightings, sightings, made.proposals, max_per_short=Extended().max_per_short)
    jobs.run("Merging", {Path(made.proposals): merge})
    jobs.run("Indexing", {index: partial(write_index, made.proposals, index, table="proposals")})
    jobs.run(
        "Counting",
        {
            path: partial(count_shard, index, tokens[number :: len(counted)], path)
            for number, path in enumerate(counted)
        },
    )
    jobs.run("Adding up", {Path(made.counts): partial(sum_counts, counted, made.counts)})
    describe = partial(build_extended_features, made.proposals, made.counts, made.features, language=language)
    jobs.run("Comparing pairs", {Path(made.features): describe})
    return made


def _text_bytes(documents: Sequence[Path]) -> int:
    parts = map(pq.read_metadata, documents)
    return sum(part.row_group(group).total_byte_size for part in parts for group in range(part.num_row_groups))


def _tokenise(documents: Sequence[Path], shard: int, shards: int, output: Path, language: str | None) -> None:
    rows = shard_rows(documents, shard, shards, source="The input")
    write_blocks(read_texts(documents, rows), output, language=language or "und")
