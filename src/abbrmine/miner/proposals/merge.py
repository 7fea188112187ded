"""All shards' sightings to one row for each proposed pair, in memory that does not grow with the corpus."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from abbrmine.compute.jit import Array
from abbrmine.compute.parallel import process_map
from abbrmine.pairs.spellings import with_variants
from abbrmine.storage.files import StrPath, scratch
from abbrmine.storage.partitions import Partitions, aggregate, hash_rows
from abbrmine.storage.schemas import PLACE, PROPOSALS, SIGHTINGS, TOTALS
from abbrmine.storage.tables import BATCH_ROWS, RowGroup, row_groups, write_tables

_HOW = TOTALS | dict.fromkeys(PLACE, "first")


def merge_sightings(sightings: Sequence[StrPath], output: StrPath, *, max_per_short: int, threads: int = 1) -> None:
    """A short form's rows are consecutive and in one row group: its own row, with an empty key, and then the best."""
    groups = [group for path in sightings for group in row_groups(path, SIGHTINGS)]
    rows = sum(len(group.rows) for group in groups)
    with scratch(output) as folder:
        by_pair, by_short = (
            Partitions(by=by, rows=rows, folder=folder, width=5) for by in (["short", "key"], ["short"])
        )
        bundles = list(by_pair.bundles(groups, lambda group: len(group.rows)))
        paths = by_pair.write(process_map(lambda bundle: by_pair.split(map(RowGroup.read, bundle)), bundles, threads))
        paths = by_short.write(
            process_map(lambda path: by_short.split([_sum_pairs(by_pair.take(path))]), paths, threads)
        )
        bounded = process_map(lambda path: _bound(by_short.take(path), max_per_short), paths, threads)
        write_tables(output, PROPOSALS, (batch for part in bounded for batch in _batches(part)))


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
