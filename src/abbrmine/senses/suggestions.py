"""A meaning from elsewhere for a short form that the documents leave unexplained, chosen by all its contexts."""

from collections.abc import Iterator, Sequence

import pyarrow as pa

from abbrmine.senses.choice import THRESHOLD
from abbrmine.senses.contexts import from_columns
from abbrmine.senses.inventory import Inventory, rank_meanings
from abbrmine.senses.use import Alternative
from abbrmine.text.forms import family

_LENGTH = 7  # of one mention's context; a joint one is of unit length, and is weighed as if it were one


def suggest(unexplained: pa.Table, inventories: Sequence[Inventory]) -> Iterator[Alternative | None]:
    """For each row of `unexplained`. Earlier inventories come first."""
    contexts = from_columns(unexplained).times(_LENGTH)
    for row, key in enumerate(map(family, unexplained["spelling"].to_pylist())):
        found = [(each.source, meanings) for each in inventories if (meanings := each.meanings(key))]
        offers = [(source, meanings, meanings.odds(contexts.between(row, row + 1))) for source, meanings in found]
        [ranked] = rank_meanings(1, offers) if offers else [[]]
        yield ranked[0] if ranked and ranked[0].score >= THRESHOLD else None
