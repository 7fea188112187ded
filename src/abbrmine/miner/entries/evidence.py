"""The sentences in which entries stand."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from abbrmine.compute.parallel import process_map
from abbrmine.documents.table import read_documents
from abbrmine.storage.files import StrPath
from abbrmine.storage.schemas import EVIDENCE
from abbrmine.storage.tables import BATCH_ROWS, take_from
from abbrmine.text.sentences import CONTEXT, sentence_around

_BATCH_PLACES = 10_000


def find_evidence(
    places: pa.ListArray, documents: Sequence[StrPath], language: str | None, *, threads: int = 1
) -> pa.ChunkedArray:
    """Turn each list of places into a list of evidence, in one pass over the documents.

    It comes in chunks, since one array holds at most 2 GB of text.
    """
    flat = places.flatten()
    order = np.argsort(flat.field("document").to_numpy(), kind="stable")
    batches = [order[first : first + _BATCH_PLACES] for first in range(0, len(order), _BATCH_PLACES)]
    quoted = process_map(lambda batch: _quote(flat.take(batch), documents, language or "und"), batches, threads)
    pieces, rows, chunks = [pa.array([], EVIDENCE), *quoted], np.argsort(order), []
    offsets = np.concatenate([[0], np.cumsum(places.value_lengths().fill_null(0))])
    for first in range(0, len(places), BATCH_ROWS):
        own = offsets[first : first + BATCH_ROWS + 1]
        chunks.append(pa.ListArray.from_arrays(own - own[0], take_from(pieces, rows[own[0] : own[-1]])))
    return pa.chunked_array(chunks, pa.list_(EVIDENCE))


def _quote(places: pa.StructArray, documents: Sequence[StrPath], language: str) -> pa.Array:
    """`places` are in the order of their documents."""
    rows = places.field("document").to_numpy()
    texts = read_documents(documents, range(rows[0], rows[-1] + 1))
    row, name, text, page_ends = -1, "", "", list[int]()
    found = []
    for place in places.to_pylist():
        if row < place["document"]:
            row, name, text = next(each for each in texts if each[0] == place["document"])
            page_ends = [match.start() for match in re.finditer("\f", text)]
        start, end = _shown(place)
        page = bisect_right(page_ends, start) + 1 if page_ends else None
        start, end = sentence_around(text, start, end, language)
        found.append(place | {"document": name, "sentence": text[start:end], "sentence_start": start, "page": page})
    return pa.array(found, EVIDENCE)


def _shown(place: dict[str, Any]) -> tuple[int, int]:
    """Both forms; or the long one if they are far apart, or the short one if it is alone."""
    if place["long_start"] is None:
        return place["short_start"], place["short_end"]
    start, end = min(place["short_start"], place["long_start"]), max(place["short_end"], place["long_end"])
    return (start, end) if end - start <= CONTEXT else (place["long_start"], place["long_end"])
