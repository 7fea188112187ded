"""Users' files into the documents table."""

import logging
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from abbrmine.documents.table import add_document
from abbrmine.errors import InputError
from abbrmine.readers.read import read_file
from abbrmine.storage.files import Readable, StrPath, read_json, write_json
from abbrmine.storage.schemas import DOCUMENTS
from abbrmine.storage.tables import table_writer

logger = logging.getLogger(__name__)
_FAILED = "failed: "  # a count's name holds the reason, so that all counts files can be summed alike


class Imported(NamedTuple):
    files: int  # read without a fault
    documents: int
    blank: int  # documents without text, which are left out
    failures: list[str]  # each names a file, the reason and the remedy


def import_documents(
    files: Sequence[Readable],
    documents: StrPath,
    counts: StrPath,
    *,
    language: str | None = None,
    text_column: str | None = None,
    strict: bool = False,
) -> None:
    """Unless `strict`, a file that fails is named in a warning and in `counts`, and the rest go on."""
    tally: Counter[str] = Counter()
    with table_writer(documents, DOCUMENTS) as writer:
        for path in files:
            faults: list[InputError] = []
            before = tally["articles"]
            on_error = None if strict else faults.append
            for name, text in read_file(path, language=language, text_column=text_column, on_error=on_error):
                tally["articles" if add_document(writer, name, text) else "skipped: no text"] += 1
            kept = tally["articles"] - before
            for fault in faults:
                reason = f"{fault} Only part of {path} is used: {kept:,} document(s)." if kept else str(fault)
                reason = reason.encode(errors="replace").decode()  # a file's name need not be Unicode
                logger.warning("%s", reason)
                tally[_FAILED + reason] += 1
            tally["files"] += not faults
    write_json(counts, "counts", dict(+tally))


def read_imported(counts: Sequence[StrPath]) -> Imported:
    """Sum the counts files of `import_documents`."""
    tally: Counter[str] = Counter()
    for path in counts:
        tally.update(read_json(path, "counts"))
    failures = [name.removeprefix(_FAILED) for name in tally if name.startswith(_FAILED)]
    return Imported(tally["files"], tally["articles"], tally["skipped: no text"], failures)
