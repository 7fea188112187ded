"""The two lists that a reader gets: the entries with their shares, and the undefined short forms."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from abbrmine.miner.review.verdicts import read_review
from abbrmine.miner.undefined import undefined_list
from abbrmine.senses.general import general_inventories, languages_of
from abbrmine.senses.profiles import TermCounts
from abbrmine.senses.references import read_reference, sense_rows
from abbrmine.senses.terms import stem_hash
from abbrmine.storage.files import StrPath
from abbrmine.storage.schemas import DICTIONARY, ENTRIES, SENSES, UNDEFINED, UNEXPLAINED
from abbrmine.storage.tables import read_table, write_tables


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
    table, counts = with_shares(entries, senses), TermCounts.read(terms)
    codes = languages_of(language, lambda words: int(counts.of(np.fromiter(map(stem_hash, words), np.uint32)).sum()))
    inventories = [read_reference(path, _name(path), language=language) for path in references]
    inventories += general_inventories(codes) if general else []
    review, rest = read_review(reviews, language=language), read_table(unexplained, UNEXPLAINED)
    known = read_table(senses, SENSES, ["short", "documents"])
    listed = undefined_list(rest, known, documents, review, inventories, next(iter(codes), None), threads)
    write_tables(undefined, UNDEFINED, [listed])
    write_tables(dictionary, DICTIONARY, [table])


def with_shares(entries: StrPath, senses: StrPath) -> pa.Table:
    table, shares = read_table(entries, ENTRIES), read_table(senses, SENSES, ["short", "long", "share"])
    rows = sense_rows(table, shares)
    return table.append_column("share", shares["share"].take(pa.array(rows, mask=rows < 0)))


def _name(reference: StrPath) -> str:
    return str(reference).encode(errors="replace").decode()  # a file's name need not be Unicode
