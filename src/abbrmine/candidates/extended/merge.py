"""All shards' sightings to one row for each proposed pair, in memory that does not grow with the corpus."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from abbrmine.candidates.merge import with_variants
from abbrmine.jit import Array
from abbrmine.storage.files import StrPath, scratch
from abbrmine.storage.partitions import aggregate, hash_rows, partitions
from abbrmine.storage.schemas import PLACE, PROPOSALS, SIGHTINGS, TOTALS
from abbrmine.storage.tables import BATCH_ROWS, count_rows, read_batches, write_tables

_HOW = TOTALS | dict.fromkeys(PLACE, "first")


def merge_sightings(sightings: Sequence[StrPath], output: StrPath, *, max_per_short: int) -> None:
    """A short form's rows are consecutive and in one row group: its own row, with an empty key, and then the best."""
    rows = count_rows(sightings)
    with scratch(output) as folder:
        regroup = partial(partitions, rows=rows, folder=folder, width=5)
        by_pair = regroup(read_batches(sightings, SIGHTINGS), by=["short", "key"])
        by_short = regroup(map(_sum_pairs, by_pair), by=["short"])
        write_tables(output, PROPOSALS, (batch for part in by_short for batch in _batches(_bound(part, max_per_short))))


def strength(pairs: pa.Table) -> Array:
    """A rough measure of a pair, for bounding the proposals and for comparing one short form's expansions."""
    similarity, distance, wins, both, defined = (
        pairs[name].to_numpy() for name in ("similarity", "distance", "wins", "both", "defined_confidence")
    )
    return np.asarray(
        np.maximum(similarity, 0.1) ** 3 * (wins + np.sqrt(both)) * (1 + 4 / (1 + distance)) + defined / 250
    )


def short_starts(pairs: pa.Table) -> Array:
    """Where each short form's rows start."""
    return np.flatnonzero(np.diff(pairs["short"].combine_chunks().dictionary_encode().indices.to_numpy(), prepend=-1))


def _sum_pairs(sightings: pa.Table) -> pa.Table:
    """Total each pair, and give it its commonest spelling and that spelling's best place."""
    places = ("short_start", "long_start", "document", "rank")
    sightings = sightings.take(np.lexsort([sightings[name] for name in places]))
    spellings = aggregate(sightings, ["short", "key", "long"], **_HOW)
    # Any word has a capital at the start of a sentence or heading, so that is no evidence of its spelling.
    votes = spellings["occurrences"].to_numpy() - spellings["opens"].to_numpy() / 2 + spellings["defined"].to_numpy()
    order = np.lexsort([*(spellings[name] for name in places), -votes, spellings["defined"].to_numpy() == 0])
    return with_variants(spellings.take(order), **_HOW)


def _bound(pairs: pa.Table, limit: int) -> pa.Table:
    own = pc.equal(pairs["key"], "")
    pairs = pairs.set_column(pairs.column_names.index("long"), "long", pc.if_else(own, pairs["short"], pairs["long"]))
    pairs = pairs.append_column("strength", [np.where(own, np.inf, strength(pairs))])
    pairs = pairs.append_column("hash", [hash_rows(pairs, ["short"])])
    pairs = pairs.sort_by(
        [("hash", "ascending"), ("short", "ascending"), ("strength", "descending"), ("key", "ascending")]
    )
    starts = short_starts(pairs)
    place = np.arange(len(pairs)) - np.repeat(starts, np.diff(starts, append=len(pairs)))
    return pairs.filter((place <= limit) | ((pairs["confidence"].to_numpy() >= 0.5) & (place <= 10 * limit)))


def _batches(pairs: pa.Table) -> Iterator[pa.Table]:
    starts = short_starts(pairs)
    cuts = starts[np.flatnonzero(np.diff(starts // (BATCH_ROWS // 2), prepend=-1))]
    for start, size in zip(cuts, np.diff(cuts, append=len(pairs)), strict=True):
        yield pairs.slice(start, size)
