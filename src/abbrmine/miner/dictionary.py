"""A corpus's ranked dictionary. The five filters belong to evaluation, so UN and Kfz stay in."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from abbrmine.compute.jit import Array
from abbrmine.compute.parallel import process_map
from abbrmine.documents.table import read_texts
from abbrmine.extractors.neural.extract import extended
from abbrmine.extractors.neural.network import shipped_network
from abbrmine.languages.prose import known_language
from abbrmine.miner.confidence import confidences, find_contenders
from abbrmine.miner.entries.evidence import find_evidence
from abbrmine.miner.entries.gather import ENTRIES, gather_entries, merge_plurals
from abbrmine.miner.entries.undefined import LIKELY, likely_abbreviations, without_entries
from abbrmine.miner.features.table import as_arrays, counted_proposals
from abbrmine.miner.ranker.shipped import shipped
from abbrmine.miner.ranker.trees import probabilities, read_trees
from abbrmine.miner.review.apply import apply_review
from abbrmine.miner.review.verdicts import read_review
from abbrmine.storage.files import StrPath
from abbrmine.storage.schemas import DICTIONARY, EXTENDED_FEATURES, PROPOSALS, UNDEFINED
from abbrmine.storage.tables import RowGroup, count_rows, row_groups, write_tables
from abbrmine.text.blocks import read_blocks
from abbrmine.text.counts import count_pairs, index_pairs, read_counts
from abbrmine.text.forms import with_plural
from abbrmine.text.keys import long_key

_REVIEWABLE = 0.1  # a reviewer who accepts an entry above this score gets its evidence too
_BRIEF = 500  # characters: a sentence or two


class Sources(NamedTuple):
    documents: Sequence[StrPath]
    tokens: Sequence[StrPath]
    proposals: StrPath
    counts: StrPath
    features: StrPath


def build_dictionary(
    documents: Sequence[StrPath],
    tokens: Sequence[StrPath],
    proposals: StrPath,
    counts: StrPath,
    features: StrPath,
    dictionary: StrPath,
    undefined: StrPath,
    *,
    language: str | None,
    min_score: float,
    reviews: Sequence[StrPath] = (),
    scorer: StrPath | None = None,
    trust: StrPath | None = None,
    threads: int = 1,
) -> None:
    """`scorer` and `trust` replace the shipped models."""
    sources = Sources(documents, tokens, proposals, counts, features)
    review = read_review(reviews, language=language)
    entries, likely = _gather(
        sources, scorer or shipped("final"), trust or shipped("trust"), language, min_score, threads
    )
    entries = merge_plurals(entries, min_score=min_score, language=language)
    entries = apply_review(entries, entries["score"].to_numpy() >= min_score, review)
    holding = _documents(entries, sources.tokens, threads)
    entries = entries.drop_columns("documents").append_column("documents", [holding])
    entries = entries.sort_by([("score", "descending"), ("short", "ascending"), ("long", "ascending")])
    unexplained = without_entries(likely, entries, review)
    places = pa.chunked_array([*entries["places"].chunks, *unexplained["places"].chunks], entries["places"].type)
    evidence = find_evidence(places.combine_chunks(), sources.documents, language, threads=threads)
    write_tables(undefined, UNDEFINED, [unexplained.append_column("evidence", evidence[len(entries) :])])
    write_tables(dictionary, DICTIONARY, [entries.append_column("evidence", evidence[: len(entries)])])


def _gather(
    sources: Sources, scorer: StrPath, trust: StrPath, language: str | None, min_score: float, threads: int
) -> tuple[pa.Table, pa.Table]:
    """The entries, and the short forms that are likely to be abbreviations."""
    ranker, judge, counted = read_trees(scorer), read_trees(trust), read_counts(sources.counts)
    groups = row_groups(sources.proposals, PROPOSALS)
    paired = [group.number for group in groups if pc.any(pc.not_equal(group.read(["key"])["key"], "")).as_py()]
    features = dict(zip(paired, row_groups(sources.features, EXTENDED_FEATURES), strict=True))
    stated = _stated_in_brief(sources.documents, language)

    def gather(group: RowGroup) -> tuple[pa.Table, pa.Table]:
        pairs, uses = counted_proposals(group, counted)
        entries = scored(pairs, features[group.number].read()) if len(pairs) else ENTRIES.empty_table()
        return entries, likely_abbreviations(uses)

    def scored(pairs: pa.Table, rows: pa.Table) -> pa.Table:
        ranks, scores = probabilities(ranker, as_arrays(rows)), np.zeros(len(rows))
        contenders = find_contenders(rows, ranks)
        scores[contenders.rows] = confidences(judge, contenders)
        if stated:
            forms = zip(rows["short"].to_pylist(), rows["long"].to_pylist(), strict=True)
            halfway = (scores + np.array([stated.get(pair, 0) for pair in forms])) / 2
            scores[contenders.rows] = np.maximum(scores, halfway)[contenders.rows]
        scores[scores < min(min_score, _REVIEWABLE)] = 0
        return gather_entries(pairs, rows["leader"].to_numpy(), ranks, scores, min_score=min_score, language=language)

    entries, likely = zip(
        (ENTRIES.empty_table(), LIKELY.empty_table()), *process_map(gather, groups, threads), strict=True
    )
    return pa.concat_tables(entries), pa.concat_tables(likely)


def _stated_in_brief(documents: Sequence[StrPath], language: str | None) -> dict[tuple[str, str], float]:
    """The scores of `extract` where the corpus is one brief text, which has no repetition for the trees to weigh."""
    texts = [text for _, text in read_texts(documents, range(1))] if count_rows(documents) == 1 else []
    if not texts or len(texts[0]) > _BRIEF:
        return {}
    found = extended(texts[0], known_language(language), shipped_network())
    return {(each.short, each.long): each.score for each in found}


def _documents(entries: pa.Table, tokens: Sequence[StrPath], threads: int) -> Array:
    """How many documents hold an entry's short form, or its plural, and any of its variants."""
    rows = [
        (short, key, number)
        for number, (own, variants) in enumerate(
            zip(*(entries[name].to_pylist() for name in ("short", "variants")), strict=True)
        )
        for short in with_plural(own)
        for key in set(map(long_key, variants))
    ]
    shorts, longs, groups = zip(*rows, strict=True) if rows else ((), (), ())
    index, numbers = index_pairs([shorts], [longs]), np.array(groups, np.int32)
    del rows, shorts, longs, groups  # the workers have no use for them
    shares = [tokens[first::threads] for first in range(min(threads, len(tokens)))]
    counts = sum(process_map(lambda share: count_pairs(index, read_blocks(share), numbers).pair, shares, threads))
    # A definition that was mended, as one broken by a hyphen is, stands nowhere as it is spelled.
    return np.asarray(np.maximum(counts, entries["places"].combine_chunks().value_lengths().fill_null(0)), np.int64)
