"""Short forms that the text uses and never defines."""

import pyarrow as pa
import pyarrow.compute as pc

from abbrmine.miner.entries.gather import ENTRIES
from abbrmine.miner.review.verdicts import Review
from abbrmine.storage.schemas import UNDEFINED
from abbrmine.text.forms import family

LIKELY = pa.schema([*map(UNDEFINED.field, UNDEFINED.names[:-1]), ENTRIES.field("places")])

_ONE_ABBREVIATION = r"^[\pL\pN&.]*\p{Lu}[\pL\pN&.]*\p{Lu}[\pL\pN&.]*$"
_NO_ABBREVIATION = r"^(X{0,3}(IX|IV|V?I{0,3})|[0-9A-F]*[0-9][0-9A-F]*[0-9][0-9A-F]*)$|^\pN|^\p{Lu}\p{Ll}{3}|\pL{8}"
_MIN_SHOUTED = 5  # letters


def likely_abbreviations(uses: pa.Table) -> pa.Table:
    """Leave out what is defined, however doubtfully; numerals, quantities and codes; and words in capitals.

    A word in capitals also stands in another case, or stands mostly in headings.
    """
    short, occurrences = pc.field("short"), pc.field("occurrences")
    shaped = pc.match_substring_regex(short, _ONE_ABBREVIATION) & ~pc.match_substring_regex(short, _NO_ABBREVIATION)
    long = pc.utf8_length(short) >= _MIN_SHOUTED
    any_case, this_case = pc.field("long_count"), pc.field("short_count")
    word = (any_case > this_case * 2) | (long & (any_case > this_case * 1.05))
    heading = (long | (any_case > this_case)) & (pc.field("cut_left") + pc.field("starts_line") >= occurrences * 0.9)
    uses = uses.filter((occurrences > 0) & (pc.field("explained") == 0) & shaped & ~word & ~heading)
    places = [[place] for place in uses.select(["document", "short_start", "short_end"]).to_pylist()]
    columns = uses["short"], pc.max_element_wise(uses["pair_count"], 1), uses["occurrences"], places
    return pa.table(list(columns), schema=LIKELY)


def without_entries(likely: pa.Table, entries: pa.Table, review: Review) -> pa.Table:
    """The most used first. An entry for US also explains U.S., and one for NGO explains NGOs."""

    known = set(map(family, entries["short"].to_pylist()))
    left = [family(short) not in known and not review.rejects_short(short) for short in likely["short"].to_pylist()]
    order = [("documents", "descending"), ("occurrences", "descending"), ("short", "ascending")]
    return likely.filter(pa.array(left, pa.bool_())).sort_by(order)
