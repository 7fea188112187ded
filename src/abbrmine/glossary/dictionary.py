"""A corpus's ranked dictionary. The five filters belong to evaluation, so UN and Kfz stay in."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from abbrmine.features.extended.table import as_arrays, read_proposals
from abbrmine.glossary.entries import ENTRIES, gather_entries, merge_plurals
from abbrmine.glossary.evidence import find_evidence
from abbrmine.glossary.review import apply_review, read_review
from abbrmine.glossary.undefined import LIKELY, likely_abbreviations, without_entries
from abbrmine.jit import Array
from abbrmine.models.extended.shipped import shipped
from abbrmine.models.extended.trees import probabilities, read_trees
from abbrmine.models.extended.trust import confidences, find_contenders
from abbrmine.storage.files import StrPath
from abbrmine.storage.schemas import DICTIONARY, EXTENDED_FEATURES, UNDEFINED
from abbrmine.storage.tables import read_batches, write_tables
from abbrmine.text.blocks import read_blocks
from abbrmine.text.counts import count_pairs, index_pairs
from abbrmine.text.keys import long_key

_REVIEWABLE = 0.1  # a reviewer who accepts an entry above this score gets its evidence too


class Sources(NamedTuple):
    documents: Sequence[StrPath]
    tokens: Sequence[StrPath]
    proposals: StrPath
    counts: StrPath
    features: StrPath


def build_dictionary(
    sources: Sources,
    dictionary: StrPath,
    undefined: StrPath,
    *,
    language: str | None,
    min_score: float,
    reviews: Sequence[StrPath] = (),
    scorer: StrPath | None = None,
    trust: StrPath | None = None,
) -> None:
    """`scorer` and `trust` replace the shipped models."""
    review = read_review(reviews, language=language)
    found = _entries(sources, scorer or shipped("final"), trust or shipped("trust"), language, min_score)
    entries = merge_plurals(pa.concat_tables([ENTRIES.empty_table(), *found]), min_score=min_score, language=language)
    entries = apply_review(entries, entries["score"].to_numpy() >= min_score, review)
    entries = entries.drop_columns("documents").append_column("documents", [_documents(entries, sources.tokens)])
    entries = entries.sort_by([("score", "descending"), ("short", "ascending"), ("long", "ascending")])
    likely = [likely_abbreviations(uses) for _, uses in read_proposals(sources.proposals, sources.counts)]
    unexplained = without_entries(pa.concat_tables([LIKELY.empty_table(), *likely]), entries, review)
    places = pa.chunked_array([*entries["places"].chunks, *unexplained["places"].chunks], entries["places"].type)
    evidence = find_evidence(places.combine_chunks(), sources.documents, language)
    write_tables(undefined, UNDEFINED, [unexplained.append_column("evidence", evidence[len(entries) :])])
    write_tables(dictionary, DICTIONARY, [entries.append_column("evidence", evidence[: len(entries)])])


def _entries(
    sources: Sources, scorer: StrPath, trust: StrPath, language: str | None, min_score: float
) -> Iterator[pa.Table]:
    ranker, judge = read_trees(scorer), read_trees(trust)
    proposals = (pairs for pairs, _ in read_proposals(sources.proposals, sources.counts) if len(pairs))
    for pairs, rows in zip(proposals, read_batches([sources.features], EXTENDED_FEATURES), strict=True):
        ranks, scores = probabilities(ranker, as_arrays(rows)), np.zeros(len(rows))
        contenders = find_contenders(rows, ranks)
        scores[contenders.rows] = confidences(judge, contenders)
        scores[scores < min(min_score, _REVIEWABLE)] = 0
        yield gather_entries(pairs, rows["leader"].to_numpy(), ranks, scores, min_score=min_score, language=language)


def _documents(entries: pa.Table, tokens: Sequence[StrPath]) -> Array:
    """How many documents hold an entry's short form, or its plural, and any of its variants."""
    rows = [
        (short, key, number)
        for number, (own, variants) in enumerate(
            zip(*(entries[name].to_pylist() for name in ("short", "variants")), strict=True)
        )
        for short in ([own, f"{own}s"] if own[-1].isupper() else [own])
        for key in set(map(long_key, variants))
    ]
    shorts, longs, groups = zip(*rows, strict=True) if rows else ((), (), ())
    counts = count_pairs(index_pairs([shorts], [longs]), read_blocks(tokens), np.array(groups, np.int32)).pair
    # A definition that was mended, as one broken by a hyphen is, stands nowhere as it is spelled.
    return np.asarray(np.maximum(counts, entries["places"].combine_chunks().value_lengths().fill_null(0)), np.int64)
