"""What the general dictionary is made from, beside the seven corpora. Its card gives the licences."""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from abbrmine.documents import Document
from abbrmine.gold.build import read_gold_file
from abbrmine.readers.html import html_text
from abbrmine.readers.read import read_file
from abbrmine.senses.shapes import is_shaped
from abbrmine.text.forms import family
from abbrmine.text.scripts import is_unspaced
from abbrmine.text.spelling import in_order, spells_out
from abbrmine.training.rebuild import COPYLEFT_LISTS

# Debian's packages of manuals under permissive licences, as patterns from the root of the system.
MANUALS = {
    "dpdk-doc": "usr/share/doc/dpdk/guides/_sources/**/*.rst.txt",
    "llvm-14-doc": "usr/share/doc/llvm-14-doc/html/_sources/**/*.rst.txt",
    "postgresql-doc-15": "usr/share/doc/postgresql-doc-15/html/*.html",
    "python3.11-doc": "usr/share/doc/python3.11/html/_sources/**/*.rst.txt",
    "freebsd-manpages": "usr/share/man/man[49]/*freebsd.gz",
}
COMPUTING_LIST = "usr/share/games/bsdgames/acronyms.comp"
_MARKUP = re.compile(r"[(){}\[\]:=]")
_MAX_WORDS = 10  # of a listed long form; a longer one is a description


def manual_documents(root: Path) -> Iterator[Document]:
    for package, pattern in MANUALS.items():
        # A manual page is there once for each function that it describes.
        if not (paths := {path.read_bytes(): path for path in sorted(root.glob(pattern)) if not path.is_symlink()}):
            raise SystemExit(f"{root / pattern} is missing. Install Debian's {package}.")
        for path in paths.values():
            if path.suffix != ".gz":
                yield from read_file(path, language="en")
            else:
                page = subprocess.run(["mandoc", "-T", "html", path], capture_output=True, check=False).stdout
                yield str(path), html_text(page.decode(errors="replace"), path)


def listed_pairs(data: Path, root: Path, language: str) -> Iterator[tuple[str, str, str]]:
    """Short form, long form and list. Lists also hold aliases and codes, which spell nothing."""
    rows = [row for row in read_gold_file(data / "gold" / f"{language}.tsv") if row[2] not in COPYLEFT_LISTS]
    for short, long, source in (*rows, *(_computing_list(root) if language == "en" else ())):
        is_name = len(short) + 1 < len(long) and len(long.split()) <= _MAX_WORDS and not _MARKUP.search(long)
        spelled = in_order(short, long) or source == COMPUTING_LIST or is_unspaced(long)
        if is_name and spelled and spells_out(short, long) and (is_shaped(family(short)) or is_unspaced(short)):
            yield short, long.removeprefix("the "), source


def _computing_list(root: Path) -> Iterator[tuple[str, str, str]]:
    """It writes optional words in brackets, and choices in braces."""
    for line in (root / COMPUTING_LIST).read_text(encoding="utf-8").splitlines():
        short, _, long = re.sub(r"[\[\]]", "", line).partition("\t")
        choice = re.fullmatch(r"([^{]*)\{([^{}]*)\}([^{]*)", long)
        for each in [choice[1] + words + choice[3] for words in choice[2].split(",")] if choice else [long]:
            yield short, each.strip(), COMPUTING_LIST
