"""The spellings of one pair, as one row."""

import pyarrow as pa
import pyarrow.compute as pc

from abbrmine.storage.partitions import aggregate

MAX_VARIANTS = 10


def with_variants(spellings: pa.Table, **how: str) -> pa.Table:
    """Combine each pair's spellings, the first of which becomes its long form."""
    spellings = spellings.append_column("variants", spellings["long"])
    pairs = aggregate(spellings, ["short", "key"], **how, variants="list")
    variants = pc.list_slice(pairs["variants"], 0, MAX_VARIANTS)
    return (
        pairs.drop_columns("variants")
        .append_column("variants", variants)
        .append_column("long", pc.list_element(variants, 0))
    )
