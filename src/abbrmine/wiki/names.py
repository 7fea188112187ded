"""How Wikimedia names the files of a dump."""

import re
from pathlib import Path

from abbrmine.errors import InputError

_DUMP = re.compile(r"\.xml(-p\d+p\d+)?(\.(bz2|gz|xz|zst))?$", re.IGNORECASE)
_MULTISTREAM = re.compile(r"(.*multistream)(\d*)\.xml(.*\.bz2)")
_PAGE_RANGE = re.compile(r"-p(\d+)p\d+")
_WIKIMEDIA = re.compile(r"\w+wiki-(\d{8}|latest|\d{4}-\d\d-\d\d)-")


def is_dump(name: str) -> bool:
    return _DUMP.search(name) is not None


def index_name(dump: str) -> str | None:
    match = _MULTISTREAM.fullmatch(dump)
    return match.expand(r"\1-index\2.txt\3") if match else None


def dump_order(files: list[Path]) -> list[Path]:
    """Sort split parts by their first page id, as the recombined file has them."""
    firsts = {file: int(match[1]) for file in files if (match := _PAGE_RANGE.search(file.name))}
    whole = [file for file in files if file not in firsts and _WIKIMEDIA.match(file.name)]
    if len(whole) + bool(firsts) > 1 or len(set(firsts.values())) < len(firsts):
        raise InputError(
            f"{files[0].parent} holds more than one dump, so pages would count twice. "
            "Keep either one whole dump or one set of parts there, or name the file."
        )
    return sorted(files, key=lambda file: (firsts.get(file, 0), file))
