"""The two lists that a reader gets: the entries with their shares, and the undefined short forms."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa

from abbrmine.miner.review.verdicts import read_review
from abbrmine.miner.undefined import undefined_list
from abbrmine.senses.general import general_inventories, languages_of
from abbrmine.senses.profiles import TermCounts
from abbrmine.senses.references import read_reference, sense_rows
from abbrmine.senses.terms import stem_hash
from abbrmine.storage.files import StrPath
from abbrmine.storage.schemas import DICTIONARY, ENTRIES, SENSES, UNDEFINED
from abbrmine.storage.tables import read_table, row_groups, write_tables


def build_dictionary(
    documents: Sequence[StrPath],
    entries: StrPath,
    senses: StrPath,
    unexplained: StrPath,
    terms: Sequence[StrPath],
    dictionary: StrPath,
    undefined: StrPath,
    *,
    language: str | None,
    reviews: Sequence[StrPath] = (),
    references: Sequence[StrPath] = (),
    general: bool = True,
    threads: int = 1,
) -> None:
    """`references` and the `general` dictionary give suggestions, which reach the undefined list alone."""
    counts = TermCounts.read(terms)
    codes = languages_of(language, lambda words: int(counts.of(np.fromiter(map(stem_hash, words), np.uint32)).sum()))
    inventories = [read_reference(path, _name(path), language=language) for path in references]
    inventories += general_inventories(codes) if general else []
    review = read_review(reviews, language=language)
    listed = undefined_list(unexplained, senses, documents, review, inventories, next(iter(codes), None), threads)
    write_tables(undefined, UNDEFINED, [listed])
    write_tables(dictionary, DICTIONARY, with_shares(entries, senses))


def with_shares(entries: StrPath, senses: StrPath) -> Iterator[pa.Table]:
    shares = read_table(senses, SENSES, ["short", "long", "share"])
    rows = sense_rows(read_table(entries, ENTRIES, ["short", "long"]), shares)
    column = shares["share"].take(pa.array(rows, mask=rows < 0))
    for group in row_groups(entries, ENTRIES):
        yield group.read().append_column("share", column[group.rows.start : group.rows.stop])


def _name(reference: StrPath) -> str:
    return str(reference).encode(errors="replace").decode()  # a file's name need not be Unicode
