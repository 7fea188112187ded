"""Which pages are disambiguation pages, from a dump's page_props.sql."""

import logging
import re

from abbrmine.errors import InputError
from abbrmine.storage.files import StrPath, open_bytes, reading

logger = logging.getLogger(__name__)

# Rows look the same whether each has a line or thousands share one. A quote inside a value is escaped, so a value
# cannot imitate a row. The file is read as bytes because values need not be valid UTF-8.
_ROW = re.compile(rb"\((\d{1,12}), ?'disambiguation',")
_CHUNK = 1 << 22
_OVERLAP = 64


def disambiguation_ids(path: StrPath) -> list[int]:
    ids: set[int] = set()
    is_page_props = False
    tail = b""
    with reading(path), open_bytes(path) as file:
        while chunk := file.read(_CHUNK):
            chunk = tail + chunk
            is_page_props = is_page_props or b"page_props" in chunk
            ids.update(map(int, _ROW.findall(chunk)))
            tail = chunk[-_OVERLAP:]
    if not is_page_props:
        raise InputError(f"{path} is not a page_props table. Use the dump's page_props.sql.gz, or leave it out.")
    if not ids:
        logger.warning("%s marks no disambiguation page. If the wiki has some, leave out page_props.", path)
    return sorted(ids)
