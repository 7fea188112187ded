"""One shard of the documents table, as tokens."""

from collections.abc import Sequence

from abbrmine.documents.table import read_texts, shard_rows
from abbrmine.storage.files import StrPath
from abbrmine.text.blocks import write_blocks


def tokenise_shard(
    documents: Sequence[StrPath], output: StrPath, *, shard: int, shards: int, language: str | None, source: str
) -> None:
    rows = shard_rows(documents, shard, shards, source=source)
    write_blocks(read_texts(documents, rows), output, language=language or "und")
