"""The articles of a MediaWiki dump as documents. Their titles are their ids."""

import io
import re
from collections import Counter
from collections.abc import Iterator

from abbrmine.documents import MAX_DOCUMENT_CHARACTERS, Document, page_too_long
from abbrmine.readers.formats import ascii_start, read_head
from abbrmine.storage.files import Readable, open_bytes
from abbrmine.wiki.dump import read_pages
from abbrmine.wiki.parse import parse_page

_LANGUAGE = re.compile(rb'<mediawiki[^>]*\sxml:lang="([\w-]+)"')
_READ_AHEAD = 8 << 20  # bzip2 is much faster in long stretches


def read_dump(path: Readable, language: str | None) -> Iterator[Document]:
    """Redirects, disambiguation pages and other namespaces give no document. The dump says what language it is in."""
    declared = _LANGUAGE.search(ascii_start(read_head(path)))
    language = language or (declared[1].decode() if declared else "")
    with io.BufferedReader(open_bytes(path), _READ_AHEAD) as xml:  # type: ignore[type-var]
        for page in read_pages(xml, str(path)):
            if len(page.wikitext) > MAX_DOCUMENT_CHARACTERS:
                raise page_too_long(path, page.title)
            if page.namespace == 0 and page.model == "wikitext":
                text = parse_page(page, language, None, Counter())[2]
                if text is not None:
                    yield page.title, text
