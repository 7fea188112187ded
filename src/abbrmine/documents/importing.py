"""Users' files into the documents table."""

from collections import Counter
from collections.abc import Sequence

from abbrmine.documents.jsonl import read_jsonl
from abbrmine.documents.table import add_document
from abbrmine.storage.files import StrPath, write_json
from abbrmine.storage.schemas import DOCUMENTS
from abbrmine.storage.tables import table_writer


def import_documents(
    files: Sequence[StrPath], documents: StrPath, counts: StrPath, code_pages: Sequence[str] = ()
) -> None:
    tally: Counter[str] = Counter()
    with table_writer(documents, DOCUMENTS) as writer:
        for path in files:
            for name, text in read_jsonl(path, code_pages):
                tally["articles" if add_document(writer, name, text) else "skipped: no text"] += 1
    write_json(counts, "counts", dict(tally))
