"""The sentence in which a pair's closest mention stands."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from abbrmine.documents.table import read_documents
from abbrmine.storage.files import StrPath
from abbrmine.storage.schemas import EVIDENCE, PLACE
from abbrmine.storage.tables import BATCH_ROWS
from abbrmine.text.sentences import CONTEXT, sentence_around


def find_evidence(entries: pa.Table, documents: Sequence[StrPath], language: str) -> pa.Array:
    """A list of evidence for each entry, found in one pass over the documents."""
    rows = entries["document"].to_numpy()
    order = np.argsort(rows, kind="stable")
    places = entries.select(list(PLACE)).take(order)
    texts = read_documents(documents, range(rows.max(initial=-1) + 1))
    row, name, text = -1, "", ""
    chunks = []
    for batch in places.to_batches(BATCH_ROWS):
        found = []
        for place in batch.to_pylist():
            while row < place["document"]:
                row, name, text = next(texts)
            start, end = min(place["short_start"], place["long_start"]), max(place["short_end"], place["long_end"])
            if end - start > CONTEXT:  # the forms are far apart: show the long one
                start, end = place["long_start"], place["long_end"]
            start, end = sentence_around(text, start, end, language)
            found.append([place | {"document": name, "sentence": text[start:end], "sentence_start": start}])
        chunks.append(pa.array(found, pa.list_(EVIDENCE)))
    return pa.chunked_array(chunks, pa.list_(EVIDENCE)).take(np.argsort(order))
