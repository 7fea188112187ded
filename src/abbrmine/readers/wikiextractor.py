"""Articles as documents, from what WikiExtractor makes of a dump. Their titles are their ids."""

import html
import re
from collections.abc import Iterator

from abbrmine.documents import MAX_DOCUMENT_CHARACTERS, Document, page_too_long
from abbrmine.errors import InputError
from abbrmine.readers.formats import ascii_start, read_head
from abbrmine.readers.jsonl import read_records
from abbrmine.storage.files import Readable, open_text
from abbrmine.storage.spreadsheets import read_lines

_OPENING = re.compile(r'<doc id="[^"]*".*? title="(.*)">')
_JSON = re.compile(rb'\{"id": "\d+", "revid": "\d*", "url": "')
_ESCAPE = re.compile("&(?:amp|lt|gt|quot);")


def read_wikiextractor(path: Readable) -> Iterator[Document]:
    title, size = None, 0
    lines: list[str] = []
    with open_text(path) as file:
        for number, line in enumerate(read_lines(path, file), 1):
            if title is None:
                if opening := _OPENING.match(line.lstrip()):
                    title, lines, size = opening[1], [], 0
                elif line.strip():
                    raise InputError(f"{path}, line {number}: text outside <doc>. Run WikiExtractor again.")
            elif line.strip() == "</doc>":
                # The title is repeated as the first line, which the JSON form and a dump's text do not have.
                first, _, rest = (text := _unescape("".join(lines)).strip()).partition("\n")
                yield _unescape(title), rest.strip() if first.strip() == _unescape(title) else text
                title = None
            elif (size := size + len(line)) > MAX_DOCUMENT_CHARACTERS:
                raise page_too_long(path, title)
            else:
                lines.append(line)
    if title is not None:
        raise InputError(f"{path} is truncated: the article {title} has no </doc>. Run WikiExtractor again.")


def is_wikiextractor_json(path: Readable) -> bool:
    return _JSON.match(ascii_start(read_head(path))) is not None


def read_wikiextractor_json(path: Readable) -> Iterator[Document]:
    for number, fields in read_records(path):
        text = _unescape(fields["text"] or "").encode(errors="replace").decode()
        yield _unescape(str(fields.get("title") or f"{path}:{number}")), text


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda entity: html.unescape(entity[0]), text)
