"""All shards' mentions to one row for each candidate pair, in memory that does not grow with the corpus."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from abbrmine.glass import system_2
from abbrmine.pairs.spellings import with_variants
from abbrmine.storage.files import StrPath, scratch
from abbrmine.storage.partitions import aggregate, hash_rows, partitions
from abbrmine.storage.schemas import CANDIDATES, MENTIONS, PLACE
from abbrmine.storage.tables import count_rows, read_batches, write_tables

_FAR = np.iinfo(np.int32).max


def merge_mentions(mentions: Sequence[StrPath], output: StrPath, *, threshold: float, max_per_short: int) -> None:
    """Pairs are summed in partitions by pair, where no short form can crowd one, and then bounded by short form."""
    rows = count_rows(mentions)
    with scratch(output) as folder:
        by_pair = partitions(read_batches(mentions, MENTIONS), by=["short", "key"], rows=rows, folder=folder)
        pairs = (_score(_sum_pairs(part), threshold) for part in by_pair)
        by_short = partitions(pairs, by=["short"], rows=rows, folder=folder)
        write_tables(output, CANDIDATES, (_bound(part, max_per_short) for part in by_short))


def _sum_pairs(mentions: pa.Table) -> pa.Table:
    """Total each pair, and give it its commonest spelling and that spelling's closest mention."""
    totals = {"defined": "sum", "cooccurring": "sum", "distance": "min", "similarity": "max"}
    closest = dict.fromkeys(PLACE, "first")
    mentions = mentions.take(np.lexsort([mentions[name] for name in ("long_start", "document", "distance")]))
    distance = pc.if_else(pc.greater(mentions["cooccurring"], 0), mentions["distance"], _FAR)
    mentions = mentions.drop_columns("distance").append_column("distance", distance)
    spellings = aggregate(mentions, ["short", "key", "long"], **totals, **closest)
    order = [-spellings[name].to_numpy() for name in ("cooccurring", "defined")]
    spellings = spellings.take(np.lexsort([spellings["long_start"], spellings["document"], *order]))
    return with_variants(spellings, **totals, **closest)


def _score(pairs: pa.Table, threshold: float) -> pa.Table:
    scores = system_2.score(*(pairs[name].to_numpy() for name in ("cooccurring", "distance", "similarity")))
    scores[scores < threshold] = 0
    return pairs.append_column("system_2", [scores]).filter((scores > 0) | (pairs["defined"].to_numpy() > 0))


def _bound(pairs: pa.Table, limit: int) -> pa.Table:
    """Keep each short form's best `limit` pairs from System 2, and all that Schwartz–Hearst found."""
    pairs = pairs.append_column("hash", [hash_rows(pairs, ["short"])])
    pairs = pairs.sort_by(
        [("hash", "ascending"), ("short", "ascending"), ("system_2", "descending"), ("key", "ascending")]
    )
    shorts = pairs["short"].combine_chunks().dictionary_encode().indices.to_numpy()
    rank = np.arange(len(pairs)) - np.searchsorted(shorts, shorts)
    scores = np.where(rank < limit, pairs["system_2"], np.float32(0))
    pairs = pairs.drop_columns("system_2").append_column("system_2", [scores])
    return pairs.filter((scores > 0) | (pairs["defined"].to_numpy() > 0))
