"""Which format a file is in: its first bytes decide where they can, and otherwise its name."""

import re
from pathlib import PurePath

from abbrmine.errors import InputError
from abbrmine.storage.files import Readable, open_bytes, reading
from abbrmine.wiki.names import is_dump

COMPRESSED = (".bz2", ".gz", ".xz", ".zst")
_SUFFIXES = {
    "text": ".txt .text .rst",
    "markdown": ".md .markdown .mdown .mkd .mdx",
    "html": ".html .htm .xhtml",
    "pdf": ".pdf",
    "docx": ".docx .docm .dotx",
    "jsonl": ".jsonl .ndjson",
    "json": ".json",
    "csv": ".csv .tsv .tab",
    "parquet": ".parquet .pq",
    "zip": ".zip",
    "tar": ".tar .tgz .tbz2 .txz",
    # These are documents too, so they are refused by name where pictures and programs are passed over.
    "office": ".doc .rtf .odt .pages .wpd",
}
_BY_SUFFIX = {suffix: kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_OTHER_OFFICE = (".xlsx", ".xlsm", ".xls", ".ods", ".pptx", ".ppt", ".odp", ".epub")
_WIKIEXTRACTOR = re.compile(r"wiki_\d\d+")
_MAGIC = re.compile(
    rb"(?P<pdf>\s*%PDF-)|(?P<zip>PK\x03\x04|PK\x05\x06)|(?P<parquet>PAR1[^\t-~]|PAR1\x15)|(?P<ole>\xd0\xcf\x11\xe0)"
    rb"|(?P<office>\{\\rtf)|(?P<archive>7z\xbc\xaf|Rar!\x1a)|(?P<tar>.{257}ustar(?:\0|  \0))",
    re.DOTALL,
)
_OPENING = re.compile(
    rb"(?:<\?xml[^>]*+>\s*+|<!--.*?-->\s*+)*+(?:(?P<dump><mediawiki\b)|(?P<html><!doctype html|<html\b))"
    rb'|(?P<wikiextractor><doc id=")|(?P<json>(?:\[\s*+)?\{\s*+"[^"\n]*+"\s*+:)',
    re.DOTALL | re.IGNORECASE,
)


def format_by_name(name: str) -> str | None:
    path = PurePath(name.lower())
    bare = path.stem if path.suffix in COMPRESSED else path.name
    if is_wikiextractor_name(bare):
        return "wikiextractor"
    if is_dump(bare) or ".xml-p" in bare:
        return "dump"
    return None if "multistream" in bare and "-index" in bare else _BY_SUFFIX.get(PurePath(bare).suffix)


def is_wikiextractor_name(name: str) -> bool:
    return _WIKIEXTRACTOR.fullmatch(name.partition(".")[0]) is not None and PurePath(name).suffix in ("", *COMPRESSED)


def is_document(path: Readable) -> bool:
    """Whether a file found in a folder or an archive is worth trying. Most XML is no MediaWiki dump."""
    kind = format_by_name(PurePath(path).name)
    try:
        return kind is not None and (kind != "dump" or _opening(read_head(path)) == "dump")
    except InputError:
        return True  # so that reading it gives the reason


def read_head(path: Readable) -> bytes:
    with reading(path), open_bytes(path) as file:
        return file.read(4096)


def ascii_start(head: bytes) -> bytes:
    """The markup that a text starts with, which is ASCII between the zero bytes of any Unicode encoding."""
    return head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")


def _opening(head: bytes) -> str | None:
    match = _OPENING.match(ascii_start(head))
    return match and match.lastgroup


def format_of(path: Readable) -> str:
    """A file of no known kind is text."""
    head, name = read_head(path), PurePath(path)
    named, magic = format_by_name(name.name), match.lastgroup if (match := _MAGIC.match(head)) else None
    if magic == "ole" and named == "docx":
        raise InputError(f"{path} is encrypted, or is an old .doc file renamed. Save it as DOCX without a password.")
    if magic == "archive":
        raise InputError(f"{path} is a 7z or RAR archive. Unpack it, or pack it as zip or tar.")
    if magic in ("ole", "zip") and name.suffix.lower() in _OTHER_OFFICE:
        raise InputError(f"{path} is in a format that is not read. Save it as PDF or, if it is a table, as CSV.")
    if magic in ("ole", "office") or (named == "office" and name.suffix.lower() != ".doc"):
        raise InputError(f"{path} is in a legacy or word processor's format that is not read. Save it as DOCX or PDF.")
    if magic:
        return "docx" if (magic, named) == ("zip", "docx") else magic
    opening = _opening(head)
    if named in (None, "wikiextractor", "dump", "office"):
        return opening or ("dump" if named == "dump" else "text")
    return opening if named == "text" and opening == "wikiextractor" else named
