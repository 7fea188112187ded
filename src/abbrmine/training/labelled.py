"""Documents whose definitions are labelled, from JSON Lines or BioC XML."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

from abbrmine.documents.jsonl import read_records
from abbrmine.errors import InputError
from abbrmine.storage.files import StrPath, open_bytes, reading

Pair = tuple[str, str]


class Labelled(NamedTuple):
    id: str
    language: str | None
    text: str
    pairs: frozenset[Pair]  # as `pair_key` folds them


def pair_key(short: str, long: str) -> Pair:
    """Labels are compared without case or spacing."""
    return " ".join(short.casefold().split()), " ".join(long.casefold().split())


def read_labelled(path: StrPath) -> list[Labelled]:
    documents = list(_read_bioc(path) if re.search(r"(?i)\.xml(\.\w+)?$", Path(path).name) else _read_jsonl(path))
    if not any(document.pairs for document in documents):
        raise InputError(f"{path} has no labelled definition. See docs/extract.md for the two formats.")
    return documents


def _read_jsonl(path: StrPath) -> Iterator[Labelled]:
    for number, fields in read_records(path):
        pairs: Any = fields.get("pairs")
        if not isinstance(pairs, list) or not all(
            isinstance(pair, list) and list(map(type, pair)) == [str, str] for pair in pairs
        ):
            raise InputError(f'{path}, line {number}: give "pairs" as a list such as [["HP", "heat pump"]], or as [].')
        language = fields["lang"] if isinstance(fields.get("lang"), str) else None
        yield Labelled(
            str(fields.get("id", number)), language, fields["text"] or "", frozenset(pair_key(*pair) for pair in pairs)
        )


def _read_bioc(path: StrPath) -> Iterator[Labelled]:
    """A relation joins the annotations of a ShortForm and a LongForm."""
    with reading(path), open_bytes(path) as file:
        try:
            documents = (element for _, element in ElementTree.iterparse(file) if element.tag == "document")
            for number, document in enumerate(documents, 1):
                forms = {each.get("id"): each.findtext("text", "") for each in document.iter("annotation")}
                roles = [
                    {node.get("role"): forms[node.get("refid")] for node in each.iter("node")}
                    for each in document.iter("relation")
                ]
                pairs = frozenset(
                    pair_key(each["ShortForm"], each["LongForm"]) for each in roles if "ShortForm" in each
                )
                text = "\n".join(passage.findtext("text", "") for passage in document.iter("passage"))
                yield Labelled(document.findtext("id") or str(number), None, text, pairs)
                document.clear()
        except (ElementTree.ParseError, KeyError) as error:
            raise InputError(
                f"{path} is truncated, or is not BioC XML with paired forms ({error}). Export it again."
            ) from error
