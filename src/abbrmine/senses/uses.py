"""One shard's uses: a row for each short form in each document, with its context and any spelled-out meaning."""

from functools import lru_cache
from pathlib import Path

import numpy as np
import pyarrow as pa

from abbrmine.compute.jit import Array
from abbrmine.senses.contexts import REACH, WIDE_REACH, Content, as_columns, spread, stacked
from abbrmine.senses.entry_index import EntryIndex, read_entry_index
from abbrmine.senses.long_forms import NO_MEANING, Used, spelled_out
from abbrmine.senses.mentions import IN_CODE, PLAIN, Mentions, ShortForms, are_plurals, find_mentions, mention_spans
from abbrmine.senses.terms import stem_hash
from abbrmine.storage.files import StrPath
from abbrmine.storage.schemas import ENTRIES, TERM_COUNTS, USES
from abbrmine.storage.tables import read_batches, table_writer
from abbrmine.text.blocks import Block, read_blocks

CONTEXT_TERMS, _TEACHING_TERMS = 120, 500  # of a document; one that spells a meaning out teaches its profile


def find_uses(
    tokens: StrPath, entries: StrPath, index: StrPath, uses: StrPath, terms: StrPath, *, language: str | None
) -> None:
    """`terms` gets the count of every stem, by which terms are weighed and words in capitals are told."""
    status = Path(entries).stat()
    known, longs = _short_forms(entries, (status.st_ino, status.st_size, status.st_mtime_ns)), read_entry_index(index)
    with table_writer(uses, USES) as use_writer, table_writer(terms, TERM_COUNTS) as term_writer:
        for block in read_blocks([tokens]):
            use_writer.write(block_uses(block, known, longs, language))
            term_writer.write(_term_counts(block))


@lru_cache(1)
def _short_forms(entries: StrPath, _version: tuple[int, ...]) -> ShortForms:
    """A worker of `mine` takes many shards."""
    batches = read_batches([entries], ENTRIES, ["short"])
    return ShortForms(short for batch in batches for short in batch["short"].unique().to_pylist())


def _term_counts(block: Block) -> pa.Table:
    hashes = np.fromiter((stem_hash(word) if word[:1].isalpha() else 0 for word in block.words), np.uint32)
    stems, places = np.unique(hashes, return_inverse=True)
    counts = np.bincount(places, np.bincount(block.token_words, minlength=len(hashes))).astype(np.int64)
    return pa.table([stems[stems > 0], counts[stems > 0]], schema=TERM_COUNTS)


def block_uses(block: Block, known: ShortForms, longs: EntryIndex, language: str | None) -> pa.Table:
    mentions, content = find_mentions(block, [known], language), Content(block)
    documents = np.searchsorted(block.ends, mentions.first, "right")
    pairs, rows, counts = np.unique(documents << 32 | mentions.key, return_inverse=True, return_counts=True)
    if not len(pairs):
        return USES.empty_table()
    order, starts = np.argsort(rows, kind="stable"), np.cumsum(counts) - counts
    keys, offsets = pairs & 0xFFFFFFFF, np.append(starts, len(order))
    used = Used(mentions.keys, keys, pairs >> 32, offsets, content.places(mentions.first[order]))
    meanings = spelled_out(longs, content, block.ends, used)
    sample = order[spread(np.arange(len(rows)) - starts[rows[order]], counts[rows[order]])]
    teaches = meanings[rows[sample]] != NO_MEANING
    contexts = stacked(
        [
            content.around(mentions.first[some], mentions.stop[some], block.ends, rows[some], len(pairs), reach)
            for some, reach in ((sample[~teaches], REACH), (sample[teaches], WIDE_REACH))
        ]
    )
    contexts = contexts.heaviest(np.where(meanings == NO_MEANING, CONTEXT_TERMS, _TEACHING_TERMS))
    shown = np.lexsort([mentions.standing != PLAIN, rows])[starts]
    return pa.table(
        {
            "key": pa.array(mentions.keys, pa.string()).take(keys),
            "document": used.document + block.first_document,
            "occurrences": counts,
            "plain": np.bincount(rows, mentions.standing == PLAIN).astype(np.int64),
            "in_code": np.bincount(rows, mentions.standing == IN_CODE).astype(np.int64),
            "plurals": np.bincount(rows, are_plurals(block, mentions)).astype(np.int64),
            "meaning": meanings,
            **_shown(block, mentions, shown, used.document),
            **as_columns(contexts),
        }
    )


def _shown(block: Block, mentions: Mentions, shown: Array, documents: Array) -> dict[str, object]:
    """The spelling and the place of one mention for each row."""
    first, stop = mentions.first[shown], mentions.stop[shown]
    starts, ends = mention_spans(block, np.append(first, block.ends - 1), np.append(stop, block.ends))
    offsets = np.append(0, ends[len(first) :])[documents]
    words = block.token_words[first].tolist()
    return {
        "spelling": [block.words[word] for word in words],
        "short_start": starts[: len(first)] - offsets,
        "short_end": ends[: len(first)] - offsets,
    }
