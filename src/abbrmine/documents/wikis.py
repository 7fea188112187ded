"""Articles as documents, from a MediaWiki dump or from what WikiExtractor makes of one. Their titles are their ids."""

import html
import io
import re
from collections import Counter
from collections.abc import Iterator

from abbrmine.documents import MAX_DOCUMENT_CHARACTERS, Document
from abbrmine.documents.formats import ascii_start, read_head
from abbrmine.documents.jsonl import read_records
from abbrmine.errors import InputError
from abbrmine.storage.files import Readable, open_bytes, open_text
from abbrmine.storage.spreadsheets import read_lines

_LANGUAGE = re.compile(rb'<mediawiki[^>]*\sxml:lang="([\w-]+)"')
_OPENING = re.compile(r'<doc id="[^"]*".*? title="(.*)">')
_JSON = re.compile(rb'\{"id": "\d+", "revid": "\d*", "url": "')
_ESCAPE = re.compile("&(?:amp|lt|gt|quot);")
_READ_AHEAD = 8 << 20  # bzip2 is much faster in long stretches


def read_dump(path: Readable, language: str | None) -> Iterator[Document]:
    """Redirects, disambiguation pages and other namespaces give no document. The dump says what language it is in."""
    from abbrmine.wiki.dump import read_pages
    from abbrmine.wiki.parse import parse_page

    declared = _LANGUAGE.search(ascii_start(read_head(path)))
    language = language or (declared[1].decode() if declared else "")
    with io.BufferedReader(open_bytes(path), _READ_AHEAD) as xml:  # type: ignore[type-var]
        for page in read_pages(xml, str(path)):
            if len(page.wikitext) > MAX_DOCUMENT_CHARACTERS:
                raise _too_long(path, page.title)
            if page.namespace == 0 and page.model == "wikitext":
                text = parse_page(page, language, None, Counter())[2]
                if text is not None:
                    yield page.title, text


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
                raise _too_long(path, title)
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


def _too_long(path: Readable, title: str) -> InputError:
    return InputError(
        f"{path}: the page {title} has more than {MAX_DOCUMENT_CHARACTERS:,} characters. Export the wiki without it."
    )
