"""The short forms that the documents use, and that no entry explains in most of them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from abbrmine.miner.entries.evidence import find_evidence
from abbrmine.miner.entries.gather import GATHERED
from abbrmine.miner.review.verdicts import Review
from abbrmine.senses.inventory import Inventory
from abbrmine.senses.mentions import SOME_PROSE
from abbrmine.senses.shapes import is_common, is_name, is_shaped, is_word
from abbrmine.senses.suggestions import suggest
from abbrmine.storage.files import StrPath
from abbrmine.storage.schemas import UNDEFINED
from abbrmine.text.forms import family, with_plural

_MOSTLY = 0.5
_JUDGED_BY = ("key", "spelling", "share", "in_capitals", "occurrences", "plain", "in_code", "plurals")


def undefined_list(
    unexplained: pa.Table,
    senses: pa.Table,
    documents: Sequence[StrPath],
    review: Review,
    inventories: Sequence[Inventory],
    language: str | None,
    threads: int,
) -> pa.Table:
    """The most used first."""
    used = Counter(dict(zip(unexplained["key"].to_pylist(), unexplained["documents"].to_pylist(), strict=True)))
    for sense in senses.to_pylist():
        used[family(sense["short"])] += sense["documents"]
    kept = [_belongs(row, used, review, language) for row in unexplained.select(_JUDGED_BY).to_pylist()]
    order = [("documents", "descending"), ("occurrences", "descending"), ("spelling", "ascending")]
    rows = unexplained.filter(pa.array(kept, pa.bool_())).sort_by(order)
    places = [[place] for place in rows.select(["document", "short_start", "short_end"]).to_pylist()]
    evidence = find_evidence(pa.array(places, GATHERED.field("places").type), documents, language, threads=threads)
    suggestions = [
        None if each is None or review.rejects(short, each.long) else each
        for short, each in zip(rows["spelling"].to_pylist(), suggest(rows, inventories), strict=True)
    ]
    longs, sources = ([each and getattr(each, name) for each in suggestions] for name in ("long", "source"))
    return pa.table(
        [rows["spelling"], rows["documents"], rows["occurrences"], evidence, longs, sources], schema=UNDEFINED
    )


def _belongs(row: dict[str, Any], used: Counter[str], review: Review, language: str | None) -> bool:
    key = row["key"]
    if row["share"] <= _MOSTLY or any(map(review.rejects_short, [key, *with_plural(row["spelling"])])):
        return False
    if row["plain"] < SOME_PROSE * row["occurrences"]:  # a constant, a word of a heading, or an author's initials
        return False
    has_entry = row["share"] < 1
    if not (is_shaped(key) or (has_entry and sum(map(str.isupper, key)) > 1)):
        return False
    if not has_entry and is_name(row["spelling"], language):
        return False
    if key[-1].isdigit() and used[key[:-1]] >= used[key] and not (has_entry or is_common(key, language)):  # as CPU0 is
        return False
    return not is_word(key, language, in_capitals=row["in_capitals"], uses=row["plain"], plurals=row["plurals"])
