"""The short forms that the documents use, and that no entry explains in most of them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from abbrmine.miner.entries.evidence import find_evidence
from abbrmine.miner.review.verdicts import Review
from abbrmine.senses.inventory import Inventory
from abbrmine.senses.mentions import SOME_PROSE
from abbrmine.senses.shapes import is_common, is_name, is_shaped, is_word
from abbrmine.senses.suggestions import suggest
from abbrmine.storage.files import StrPath
from abbrmine.storage.schemas import PLACE, SENSES, UNEXPLAINED
from abbrmine.storage.tables import RowGroup, read_batches, read_table, row_groups
from abbrmine.text.forms import family, with_plural

_MOSTLY = 0.5
_JUDGED_BY = ("key", "spelling", "share", "in_capitals", "occurrences", "plain", "in_code", "plurals")


def undefined_list(
    unexplained: StrPath,
    senses: StrPath,
    documents: Sequence[StrPath],
    review: Review,
    inventories: Sequence[Inventory],
    language: str | None,
    threads: int,
) -> pa.Table:
    """The most used first."""
    used = _documents_using(unexplained, senses)

    def listed(group: RowGroup) -> pa.Table:
        rows = group.read()
        kept = [_belongs(row, used, review, language) for row in rows.select(_JUDGED_BY).to_pylist()]
        return _with_suggestions(rows.filter(pa.array(kept, pa.bool_())), inventories, review)

    empty = _with_suggestions(UNEXPLAINED.empty_table(), inventories, review)
    rows = pa.concat_tables([empty, *map(listed, row_groups(unexplained, UNEXPLAINED))])
    rows = rows.sort_by([("documents", "descending"), ("occurrences", "descending"), ("spelling", "ascending")])
    absent = pa.nulls(len(rows), pa.int32())
    columns = [rows[name].combine_chunks() if name in rows.column_names else absent for name in PLACE]
    places = pa.ListArray.from_arrays(np.arange(len(rows) + 1), pa.StructArray.from_arrays(columns, list(PLACE)))
    rows = rows.append_column("evidence", find_evidence(places, documents, language, threads=threads))
    return rows.rename_columns({"spelling": "short"})


def _documents_using(unexplained: StrPath, senses: StrPath) -> Counter[str]:
    """For each key, with any meaning or none."""
    rest = read_table(unexplained, UNEXPLAINED, ["key", "documents"])
    used = Counter(dict(zip(*rest.to_pydict().values(), strict=True)))
    for batch in read_batches([senses], SENSES, ["short", "documents"]):
        for short, documents in zip(*batch.to_pydict().values(), strict=True):
            used[family(short)] += documents
    return used


def _with_suggestions(rows: pa.Table, inventories: Sequence[Inventory], review: Review) -> pa.Table:
    """They take the place of the contexts, which are most of a row."""
    suggestions = [
        None if each is None or review.rejects(short, each.long) else each
        for short, each in zip(rows["spelling"].to_pylist(), suggest(rows, inventories), strict=True)
    ]
    rows = rows.drop_columns(["terms", "weights"])
    for column, field in (("suggestion", "long"), ("suggestion_source", "source")):
        rows = rows.append_column(
            column, pa.array([each and getattr(each, field) for each in suggestions], pa.string())
        )
    return rows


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
