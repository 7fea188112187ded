"""Documents whose definitions are labelled, from JSON, JSON Lines or BioC XML."""

import logging
import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree import ElementTree

from abbrmine.errors import InputError
from abbrmine.readers.formats import ascii_start, read_head
from abbrmine.readers.jsonl import Record, read_json_records
from abbrmine.storage.files import StrPath, open_bytes, reading

logger = logging.getLogger(__name__)
Pair = tuple[str, str]
_USUALLY_ABSENT = 0.1  # public sets label a few long forms that are written in pieces


class Labelled(NamedTuple):
    id: str
    language: str | None
    text: str
    pairs: frozenset[Pair]  # as `pair_key` folds them


def pair_key(short: str, long: str) -> Pair:
    """Labels are compared without case or spacing."""
    return " ".join(short.casefold().split()), " ".join(long.casefold().split())


def read_labelled(path: StrPath) -> list[Labelled]:
    documents = list(_read_bioc(path) if ascii_start(read_head(path)).startswith(b"<") else _read_json(path))
    if not any(document.pairs for document in documents):
        raise InputError(f"{path} has no labelled definition. See docs/extract.md for the two formats.")
    _warn_of_absent_pairs(path, documents)
    return documents


def _warn_of_absent_pairs(path: StrPath, documents: list[Labelled]) -> None:
    """A label that is not spelled as in its text makes the definition there count as wrong."""
    absent = []
    for document in documents:
        _, text = pair_key("", document.text)
        absent += [(document.id, form) for pair in sorted(document.pairs) for form in pair if form not in text]
    total = 2 * sum(len(document.pairs) for document in documents)
    if len(absent) > _USUALLY_ABSENT * total:
        name, form = absent[0]
        logger.warning(
            '%s: %d of %d labelled forms are not in their text, such as "%s" in document %s. Spell them as it does.',
            *(path, len(absent), total, form, name),
        )


def _without_column_option(records: Iterator[Record]) -> Iterator[Record]:
    try:
        yield from records
    except InputError as error:  # labels have no option that names their text field
        raise InputError(
            re.sub(r"Name the one .*--text-column.*", 'Name the text field "text".', str(error))
        ) from error


def _read_json(path: StrPath) -> Iterator[Labelled]:
    unit, records = read_json_records(path)
    for number, fields in _without_column_option(records):
        pairs: Any = fields.get("pairs")
        if not isinstance(pairs, list) or not all(
            isinstance(pair, list) and list(map(type, pair)) == [str, str] for pair in pairs
        ):
            raise InputError(
                f'{path}, {unit} {number}: give "pairs" as a list such as [["HP", "heat pump"]], or as [].'
            )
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
                pairs = frozenset(_bioc_pairs(document, {}))
                text = "\n".join(map(_passage_text, document.iter("passage")))
                yield Labelled(document.findtext("id") or str(number), None, text, pairs)
                document.clear()
        except (ElementTree.ParseError, KeyError) as error:
            raise InputError(
                f"{path} is truncated, or is not BioC XML with paired forms ({error}). Export it again."
            ) from error


def _bioc_pairs(element: ElementTree.Element, outer: dict[str | None, str]) -> Iterator[Pair]:
    """Each passage or sentence may use the same ids again, so a relation means the annotations nearest to it."""
    forms = outer | {each.get("id"): each.findtext("text", "") for each in element.iter("annotation")}
    for relation in element.findall("relation"):
        nodes = {node.get("role"): node.get("refid") for node in relation.iter("node")}
        if "ShortForm" in nodes:
            yield pair_key(forms[nodes["ShortForm"]], forms[nodes["LongForm"]])
    for part in element.findall("passage" if element.tag == "document" else "sentence"):
        yield from _bioc_pairs(part, forms)


def _passage_text(passage: ElementTree.Element) -> str:
    return passage.findtext("text") or " ".join(each.findtext("text", "") for each in passage.findall("sentence"))
