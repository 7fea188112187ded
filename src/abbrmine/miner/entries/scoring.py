"""A corpus's entries, with their evidence. The five filters belong to evaluation, so UN and Kfz stay in."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from abbrmine.compute.jit import Array
from abbrmine.compute.parallel import process_map
from abbrmine.miner.confidence import confidences, find_contenders, may_be_plain
from abbrmine.miner.entries.evidence import find_evidence
from abbrmine.miner.entries.gather import GATHERED, gather_entries
from abbrmine.miner.entries.kin import merge_kin, merge_plurals, under_singulars
from abbrmine.miner.entries.plain_definitions import with_plain_definitions
from abbrmine.miner.features.table import as_arrays, counted_proposals
from abbrmine.miner.ranker.shipped import shipped
from abbrmine.miner.ranker.trees import Trees, probabilities, read_trees
from abbrmine.miner.review.apply import apply_review
from abbrmine.miner.review.verdicts import read_review
from abbrmine.storage.files import StrPath
from abbrmine.storage.schemas import ENTRIES, EXTENDED_FEATURES, PROPOSALS
from abbrmine.storage.tables import BATCH_ROWS, RowGroup, from_rows, row_groups, write_tables
from abbrmine.text.blocks import read_blocks
from abbrmine.text.counts import count_groups, index_pairs, read_counts
from abbrmine.text.forms import singular, with_plural
from abbrmine.text.keys import long_key

_REVIEWABLE = 0.1  # a reviewer who accepts an entry above this score gets its evidence too
_SPELLINGS = pa.schema({"short": pa.string(), "key": pa.string(), "entry": pa.int32()})


def score_entries(
    documents: Sequence[StrPath],
    tokens: Sequence[StrPath],
    proposals: StrPath,
    counts: StrPath,
    features: StrPath,
    output: StrPath,
    *,
    language: str | None,
    min_score: float,
    reviews: Sequence[StrPath] = (),
    scorer: StrPath | None = None,
    threads: int = 1,
) -> None:
    """`scorer` replaces the shipped ranker."""
    review = read_review(reviews, language=language)
    models = read_trees(scorer or shipped("final")), read_trees(shipped("trust"))
    entries = _gather(proposals, counts, features, *models, language, min_score, threads)
    entries = with_plain_definitions(entries, documents, language, threads)
    entries = merge_plurals(entries, min_score=min_score, language=language)
    entries = under_singulars(entries, _occurrences(entries, proposals, counts))
    entries = merge_kin(entries, min_score=min_score, language=language, threads=threads)
    entries = apply_review(entries, entries["score"].to_numpy() >= min_score, review)
    holding = _documents(entries, tokens, threads)
    entries = entries.drop_columns("documents").append_column("documents", [holding])
    entries = entries.sort_by([("score", "descending"), ("short", "ascending"), ("long", "ascending")])
    evidence = find_evidence(entries["places"].combine_chunks(), documents, language, threads=threads)
    write_tables(output, ENTRIES, [entries.append_column("evidence", evidence)])


def _gather(
    proposals: StrPath,
    counts: StrPath,
    features: StrPath,
    ranker: Trees,
    trust: Trees,
    language: str | None,
    min_score: float,
    threads: int,
) -> pa.Table:
    groups = row_groups(proposals, PROPOSALS)
    paired = [group for group in groups if pc.any(pc.not_equal(group.read(["key"])["key"], "")).as_py()]

    def gather(both: tuple[RowGroup, RowGroup]) -> pa.Table:
        (pairs, _), rows = counted_proposals(both[0], read_counts(counts)), both[1].read()
        ranks, scores, plain = probabilities(ranker, as_arrays(rows)), np.zeros(len(rows)), np.zeros(len(rows), bool)
        contenders = find_contenders(rows, ranks)
        scores[contenders.rows], plain[contenders.rows] = confidences(trust, contenders), may_be_plain(contenders)
        scores[(scores < min(min_score, _REVIEWABLE)) & ~plain] = 0
        pairs = pairs.append_column("may_be_plain", [plain])
        return gather_entries(pairs, rows["leader"].to_numpy(), ranks, scores, min_score=min_score, language=language)

    batches = list(zip(paired, row_groups(features, EXTENDED_FEATURES), strict=True))
    return pa.concat_tables([GATHERED.empty_table(), *process_map(gather, batches, threads)])


def _occurrences(entries: pa.Table, proposals: StrPath, counts: StrPath) -> dict[str, int]:
    """Of the short forms that are plurals, and of their singulars."""
    shorts = entries["short"].unique().to_pylist()
    wanted = pa.array(
        {form for short in shorts if singular(short) != short for form in (short, singular(short))}, pa.string()
    )
    occurrences, found = read_counts(counts).short, dict[str, int]()
    for group in row_groups(proposals, PROPOSALS):
        column = group.read(["short"])["short"]
        rows = np.flatnonzero(pc.is_in(column, wanted))
        found.update(zip(column.take(rows).to_pylist(), occurrences[group.rows.start + rows].tolist(), strict=True))
    return found


def _documents(entries: pa.Table, tokens: Sequence[StrPath], threads: int) -> Array:
    """How many documents hold an entry's short form, or its plural, and any of its variants."""
    pairs = [_spellings(entries.slice(first, BATCH_ROWS), first) for first in range(0, len(entries), BATCH_ROWS)]
    index = index_pairs((part["short"].to_pylist() for part in pairs), (part["key"].to_pylist() for part in pairs))
    groups = np.concatenate([np.empty(0, np.int32), *(part["entry"].to_numpy() for part in pairs)])
    del pairs  # the workers have no use for them
    shares = [tokens[first::threads] for first in range(min(threads, len(tokens)))]
    counts = sum(process_map(lambda share: count_groups(index, read_blocks(share), groups), shares, threads))
    # A definition that was mended, as one broken by a hyphen is, stands nowhere as it is spelled.
    return np.asarray(np.maximum(counts, entries["places"].combine_chunks().value_lengths().fill_null(0)), np.int64)


def _spellings(entries: pa.Table, first: int) -> pa.Table:
    """Each entry's pairs of keys. The entries are numbered from `first`."""
    forms = zip(entries["short"].to_pylist(), entries["variants"].to_pylist(), strict=True)
    rows = [
        (short, key, number)
        for number, (own, variants) in enumerate(forms, first)
        for short in with_plural(own)
        for key in set(map(long_key, variants))
    ]
    return from_rows(rows, _SPELLINGS)
