"""The sentences in which entries stand."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from abbrmine.documents.table import read_documents
from abbrmine.storage.files import StrPath
from abbrmine.storage.schemas import EVIDENCE
from abbrmine.storage.tables import BATCH_ROWS
from abbrmine.text.sentences import CONTEXT, sentence_around


def find_evidence(places: pa.ListArray, documents: Sequence[StrPath], language: str | None) -> pa.Array:
    """Turn each list of places into a list of evidence, in one pass over the documents."""
    flat = places.flatten()
    order = np.argsort(flat.field("document").to_numpy(), kind="stable")
    found = pa.concat_arrays([pa.array([], EVIDENCE), *_quote(flat.take(order), documents, language or "und")])
    offsets = np.concatenate([[0], np.cumsum(places.value_lengths().fill_null(0))])
    return pa.ListArray.from_arrays(offsets, found.take(np.argsort(order)))


def _quote(places: pa.StructArray, documents: Sequence[StrPath], language: str) -> Iterator[pa.Array]:
    texts = read_documents(documents, range(places.field("document").to_numpy().max(initial=-1) + 1))
    row, name, text, page_ends = -1, "", "", list[int]()
    for first in range(0, len(places), BATCH_ROWS):
        found = []
        for place in places[first : first + BATCH_ROWS].to_pylist():
            if row < place["document"]:
                row, name, text = next(each for each in texts if each[0] == place["document"])
                page_ends = [match.start() for match in re.finditer("\f", text)]
            start, end = _shown(place)
            page = bisect_right(page_ends, start) + 1 if page_ends else None
            start, end = sentence_around(text, start, end, language)
            found.append(place | {"document": name, "sentence": text[start:end], "sentence_start": start, "page": page})
        yield pa.array(found, EVIDENCE)


def _shown(place: dict[str, Any]) -> tuple[int, int]:
    """Both forms; or the long one if they are far apart, or the short one if it is alone."""
    if place["long_start"] is None:
        return place["short_start"], place["short_end"]
    start, end = min(place["short_start"], place["long_start"]), max(place["short_end"], place["long_end"])
    return (start, end) if end - start <= CONTEXT else (place["long_start"], place["long_end"])
