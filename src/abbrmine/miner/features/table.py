"""The feature table of the proposals: a row for each pair, in the same order and row groups."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from abbrmine.compute.jit import Array
from abbrmine.compute.parallel import process_map
from abbrmine.miner.features.competition import competition_features, total
from abbrmine.miner.features.forms import split_phrases
from abbrmine.miner.features.shape import shape_features
from abbrmine.miner.features.variants import content_words, find_leaders, find_nested
from abbrmine.miner.proposals.merge import short_starts, strength
from abbrmine.pairs.cosines import form_words, similarity_features
from abbrmine.pairs.vocabulary import read_word_ids
from abbrmine.storage.files import StrPath
from abbrmine.storage.schemas import CONTEXTS, EXTENDED_FEATURES, PER_PASSAGE, PROPOSALS
from abbrmine.storage.tables import RowGroup, row_groups, write_tables
from abbrmine.text.counts import Counts, read_counts


def build_extended_features(
    proposals: StrPath,
    counts: StrPath,
    output: StrPath,
    *,
    language: str | None,
    vocabulary: StrPath | None = None,
    cbow: StrPath | None = None,
    lsa: StrPath | None = None,
    threads: int = 1,
) -> None:
    embeddings = Embeddings(vocabulary, cbow, lsa) if vocabulary and cbow and lsa else None

    def describe(group: RowGroup) -> pa.Table | None:
        pairs, uses = counted_proposals(group, read_counts(counts))
        if not len(pairs):
            return None
        rows = pair_features(pairs, uses, language)
        return embeddings.added_to(rows, language or "und") if embeddings else rows

    batches = filter(None, process_map(describe, row_groups(proposals, PROPOSALS), threads))
    first = next(batches, EXTENDED_FEATURES.empty_table())
    write_tables(output, first.schema.with_metadata(EXTENDED_FEATURES.metadata), chain([first], batches))


def read_proposals(proposals: StrPath, counts: StrPath) -> Iterator[tuple[pa.Table, pa.Table]]:
    """Batches of whole short forms, with their counts: the pairs, and the rows of the short forms themselves."""
    counted = read_counts(counts)
    return (counted_proposals(group, counted) for group in row_groups(proposals, PROPOSALS))


def counted_proposals(group: RowGroup, counted: Counts) -> tuple[pa.Table, pa.Table]:
    """One batch of `read_proposals`."""
    batch = group.read()
    for name, values in zip(Counts._fields, counted, strict=True):
        batch = batch.append_column(f"{name}_count", [values[group.rows.start : group.rows.stop]])
    own = pc.equal(batch["key"], "")
    return batch.filter(pc.invert(own)).combine_chunks(), batch.filter(own)


def pair_features(pairs: pa.Table, uses: pa.Table, language: str | None) -> pa.Table:
    def column(name: str) -> Array:
        return np.asarray(pairs[name].to_numpy(), np.float64)

    def of_short(name: str) -> Array:
        return np.asarray(uses[name].take(pc.index_in(pairs["short"], uses["short"])).to_numpy(), np.float64)

    short_strings, long_strings = pairs["short"].chunk(0), pairs["long"].chunk(0)
    phrases = split_phrases(long_strings, language)
    starts = np.append(short_starts(pairs), len(pairs))
    shorts = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
    content = content_words(phrases)
    leaders = find_leaders(content, starts)
    seen, passages = column("occurrences"), column("passages")
    documents, short_count, long_count = (np.maximum(column(f"{name}_count"), 1) for name in Counts._fields)
    measures = {
        "strength": strength(pairs),
        "defined": column("defined_confidence") / 1000,
        "documents": documents,
        "occurrences": long_count,
        **{name: column(name) for name in ("opens", "before_bracket", "wins", "similarity", "confidence")},
    }
    with np.errstate(divide="ignore", invalid="ignore"):  # where a generator saw nothing, the value is missing
        features = {
            **measures,
            **{name: column(name) for name in ("distance", "length", "both", "nearby", "leads")},
            "seen": seen,
            **{f"{name}_rate": column(name) / column("defined") for name in ("bracketed", "reversed", "symbols")},
            "short_count": short_count,
            **{f"{name}_rate": column(name) / seen for name in CONTEXTS},
            **{f"{name}_rate": column(name) / passages for name in PER_PASSAGE},
            "unexplained": passages - column("explained"),
            "seen_rate": seen / passages,
            "seen_share": total(seen, leaders) / total(long_count, leaders),
            "found_share": passages / documents,
            "documents_of_long": documents / long_count,
            "passages_of_short": total(passages, leaders) / of_short("passages"),
            "uses_of_short": total(column("uses"), leaders) / short_count,
            "definitions_of_short": total(measures["defined"], shorts),
            "short_passages": of_short("passages"),
            "short_explained": of_short("explained") / of_short("passages"),
            "short_in_names": of_short("cut_left") / of_short("occurrences"),
            "short_in_this_case": of_short("short_count") / of_short("long_count"),
            "short_documents": of_short("pair_count"),
            "documents_of_short": documents / np.maximum(of_short("pair_count"), 1),
            "long_against_short": total(long_count, leaders) / short_count,
        }
    features |= shape_features(short_strings, long_strings, phrases, language)
    size = pc.utf8_length(long_strings).to_numpy()
    features |= competition_features(measures, shorts, leaders, find_nested(content, starts), size)
    arrays = {name: np.asarray(values, np.float32) for name, values in features.items()}
    return pa.table({"short": short_strings, "long": long_strings, "leader": leaders.astype(np.int32), **arrays})


def as_arrays(rows: pa.Table) -> dict[str, Array]:
    return {name: rows[name].to_numpy() for name in rows.column_names if name not in EXTENDED_FEATURES.names}


class Embeddings:
    """The paper's two similarities. Trees have no use for their exponentials and logits."""

    def __init__(self, vocabulary: StrPath, cbow: StrPath, lsa: StrPath) -> None:
        self._vocabulary, self._spaces = vocabulary, {"cbow": cbow, "lsa": lsa}

    @cached_property
    def _ids(self) -> dict[str, int]:
        """Read by each worker, and not sent to it."""
        return read_word_ids(self._vocabulary)

    def added_to(self, rows: pa.Table, language: str) -> pa.Table:
        forms = [form_words(rows[name].to_pylist(), self._ids, language) for name in ("short", "long")]
        for space, path in self._spaces.items():
            found = similarity_features(np.load(path, mmap_mode="r"), *forms)
            rows = rows.append_column(f"{space}_cosine", [np.where(found["missing"], np.nan, found["cosine"])])
        return rows
