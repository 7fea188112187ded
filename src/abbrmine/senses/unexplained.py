"""What is known of the uses of a short form that have no known meaning."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from abbrmine.compute.jit import Array
from abbrmine.senses.contexts import as_columns
from abbrmine.senses.long_forms import NO_MEANING
from abbrmine.senses.profiles import MAX_TERMS, TermCounts
from abbrmine.senses.stretches import Stretches, summed
from abbrmine.senses.terms import stem_hash
from abbrmine.text.forms import family, singular


def unexplained_uses(
    uses: pa.Table, stretches: Stretches, starts: list[int], is_open: Array, counts: TermCounts
) -> pa.Table:
    """A row for each key that has open uses, with their joint context. Each key's `uses` begin at one of `starts`."""
    sizes = np.diff(starts, append=len(uses))
    groups = np.repeat(np.arange(len(starts)), sizes)

    def total(values: Array) -> Array:
        return np.bincount(groups, values, len(starts)).astype(np.int64)

    keys, spellings = uses["key"].take(starts).to_pylist(), uses["spelling"].to_pylist()
    in_any_case = counts.of(np.fromiter(map(stem_hash, keys), np.uint32))
    open_groups = np.where(is_open, groups, NO_MEANING)
    joint = summed(weighed.grouped(open_groups[rows], len(starts)) for rows, _, weighed in stretches())
    shown = uses.take(np.lexsort([-uses["plain"].to_numpy(), ~is_open, groups])[starts])
    columns = {
        "key": keys,
        "spelling": [
            _commonest(key, spellings[at : at + size]) for key, at, size in zip(keys, starts, sizes, strict=True)
        ],
        "documents": total(is_open),
        "share": total(is_open) / sizes,
        "in_capitals": np.minimum(total(uses["occurrences"].to_numpy()) / np.maximum(in_any_case, 1), 1),
        **{name: total(uses[name].to_numpy() * is_open) for name in ("occurrences", "plain", "in_code", "plurals")},
        **{name: shown[name] for name in ("document", "short_start", "short_end")},
        **as_columns(joint.heaviest(MAX_TERMS).unit()),
    }
    return pa.table(columns).filter(total(is_open) > 0)


def _commonest(key: str, spellings: Sequence[str]) -> str:
    """`spellings` are first tokens, so a form of several is spelled as its key."""
    whole = Counter(
        each if "." in each else family(each)
        for each in map(singular, spellings)
        if family(each).upper() == key.upper()
    )
    return min(whole, key=lambda each: (-whole[each], each), default=key)
