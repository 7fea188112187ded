"""Every use in a corpus to a meaning, or to none that is known."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from abbrmine.compute.jit import Array
from abbrmine.compute.parallel import process_map
from abbrmine.senses.documents import assign_documents
from abbrmine.senses.long_forms import NO_MEANING
from abbrmine.senses.profiles import TermCounts, long_form_rows
from abbrmine.senses.stretches import Contexts, Stretches, runs
from abbrmine.senses.terms import stem_hash
from abbrmine.senses.unexplained import unexplained_uses
from abbrmine.storage.files import StrPath, scratch
from abbrmine.storage.partitions import Partitions, hash_rows
from abbrmine.storage.schemas import ASSIGNED, ENTRIES, SENSES, UNEXPLAINED, USES
from abbrmine.storage.tables import RowGroup, from_rows, read_table, row_groups, table_writer
from abbrmine.text.forms import family
from abbrmine.text.keys import long_key

Entry = dict[str, Any]

_WIDTH = 12  # of a row of uses, against a mention's
_CONTEXT = ["terms", "weights"]


def assign_senses(
    entries: StrPath,
    uses: Sequence[StrPath],
    terms: Sequence[StrPath],
    senses: StrPath,
    assigned: StrPath,
    unexplained: StrPath,
    *,
    threads: int = 1,
) -> None:
    table, counts = read_table(entries, ENTRIES, ["short", "long", "variants", "score"]), TermCounts.read(terms)
    table = table.append_column("key", pa.array(map(family, table["short"].to_pylist()), pa.string()))
    table = table.combine_chunks()  # or every `take` would do so
    groups = [group for path in uses for group in row_groups(path, USES)]
    with (
        scratch(senses) as folder,
        table_writer(senses, SENSES) as sense_writer,
        table_writer(assigned, ASSIGNED) as assigned_writer,
        table_writer(unexplained, UNEXPLAINED) as unexplained_writer,
    ):
        parts = Partitions(by=["key"], rows=sum(len(group.rows) for group in groups), folder=folder, width=_WIDTH)
        bundles = list(parts.bundles(groups, lambda group: len(group.rows)))
        paths = parts.write(process_map(lambda bundle: parts.split(map(RowGroup.read, bundle)), bundles, threads))
        for tables in process_map(partial(_assign_partition, table, counts), paths, threads):
            for writer, rows in zip((sense_writer, assigned_writer, unexplained_writer), tables, strict=True):
                writer.write(rows)


def _assign_partition(entries: pa.Table, counts: TermCounts, path: Path) -> list[pa.Table]:
    """Its senses, its assigned uses and what is left unexplained. The hash keeps the order of any partitioning."""
    packed = Partitions.take(path)
    uses = packed.drop_columns(_CONTEXT).append_column("hash", [hash_rows(packed, ["key"])])
    order = pc.sort_indices(uses, [(name, "ascending") for name in ("hash", "key", "document")]).to_numpy()
    uses = uses.take(order)
    keys = uses["key"].to_pylist()
    stems, meanings = np.fromiter(map(stem_hash, keys), np.uint32), _meanings(entries, set(keys))
    found = []
    for run in runs([row for row, key in enumerate(keys) if not row or key != keys[row - 1]], len(keys)):
        rows = slice(run[0], run[-1])
        contexts = Contexts(packed.select(_CONTEXT), order[rows], stems[rows], counts)
        found.append(_assign_run(uses[rows], contexts, [start - run[0] for start in run[:-1]], meanings, counts))
    return list(map(pa.concat_tables, zip(*found, strict=True)))


def _assign_run(
    uses: pa.Table, contexts: Contexts, starts: list[int], meanings: Mapping[str, list[list[Entry]]], counts: TermCounts
) -> tuple[pa.Table, pa.Table, pa.Table]:
    spelled, senses = uses["meaning"].to_numpy(), list[tuple[Any, ...]]()
    longs, scores = np.full(len(uses), None), np.zeros(len(uses), np.float32)
    for key, (start, stop) in zip(uses["key"].take(starts).to_pylist(), pairwise([*starts, len(uses)]), strict=True):
        if own := meanings.get(key):
            here, stretches = slice(start, stop), partial(contexts.stretches, start, stop)
            longs[here], scores[here] = _assign(own, stretches, spelled[here], counts, senses)
    known = longs.astype(bool)
    sources = pa.array(np.where(spelled == NO_MEANING, "context", "text"), mask=~known)
    assigned = pa.table([uses["key"], uses["document"], uses["occurrences"], longs, sources, scores], schema=ASSIGNED)
    unexplained = unexplained_uses(uses, partial(contexts.stretches, 0, len(uses)), starts, ~known, counts)
    return from_rows(senses, SENSES), assigned, unexplained.select(UNEXPLAINED.names).cast(UNEXPLAINED)


def _meanings(entries: pa.Table, keys: set[str]) -> dict[str, list[list[Entry]]]:
    """For each key, its entries by meaning: US and U.S. may each have one for the same."""
    rows = np.flatnonzero(pc.is_in(entries["key"], pa.array(keys, pa.string()))).tolist()
    meanings: defaultdict[str, list[list[Entry]]] = defaultdict(list)
    for row, entry in zip(rows, entries.take(pa.array(rows, pa.int64())).to_pylist(), strict=True):
        own, spellings = meanings[entry["key"]], set(map(long_key, entry["variants"]))
        entry |= {"row": row, "keys": spellings}
        same = next((meaning for meaning in own if meaning[0]["keys"] & spellings), None)
        own.append([entry]) if same is None else same.append(entry)
    return meanings


def _assign(
    meanings: list[list[Entry]],
    stretches: Stretches,
    spelled: Array,
    counts: TermCounts,
    senses: list[tuple[Any, ...]],
) -> tuple[Array, Array]:
    """Return each document's long form and score, and add the short form's rows to `senses`."""
    places = {entry["row"]: place for place, meaning in enumerate(meanings) for entry in meaning}
    spelled = np.array([places.get(row, NO_MEANING) for row in spelled.tolist()])
    longs = long_form_rows([[each for entry in meaning for each in entry["variants"]] for meaning in meanings])
    trust = np.array([meaning[0]["score"] for meaning in meanings])
    chosen, scores, profiles = assign_documents(meanings[0][0]["key"], stretches, spelled, longs, trust, counts)
    (_, *defining), (unexplained, *having) = (
        np.bincount(each - NO_MEANING, minlength=len(meanings) + 1).tolist() for each in (spelled, chosen)
    )
    for place, (start, stop) in enumerate(pairwise(profiles.offsets())):
        share = max(having[place], 1) / len(chosen)  # a document counts once, although it may define two meanings
        profile = profiles.term[start:stop], profiles.weight[start:stop].astype(np.float16)
        senses += [
            (entry["short"], entry["long"], defining[place], having[place], unexplained, share, *profile)
            for entry in meanings[place]
        ]
    return np.array([*(meaning[0]["long"] for meaning in meanings), None])[chosen], scores
