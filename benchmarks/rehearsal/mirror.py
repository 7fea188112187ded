"""Pages to a folder laid out as dumps.wikimedia.org is."""

import bz2
import gzip
import hashlib
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from xml.sax.saxutils import escape, quoteattr

from benchmarks.rehearsal.pages import NAMESPACES, Page

WIKI, DATE = "enwiki", "20261101"
PAGES_PER_STREAM = 100
DUMP, INDEX, PAGE_PROPS = (
    f"{WIKI}-{DATE}-{name}"
    for name in ("pages-articles-multistream.xml.bz2", "pages-articles-multistream-index.txt.bz2", "page_props.sql.gz")
)
_JOBS = {"articlesmultistreamdumprecombine": (DUMP, INDEX), "pagepropstable": (PAGE_PROPS,)}
_HEADER = (
    '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">\n'
    f"  <siteinfo>\n    <sitename>Rehearsal</sitename>\n    <dbname>{WIKI}</dbname>\n    <namespaces>\n"
    + "".join(
        f'      <namespace key="{key}" case="first-letter">{name}</namespace>\n' for key, name in NAMESPACES.items()
    )
    + "    </namespaces>\n  </siteinfo>\n"
)
_FOOTER = "</mediawiki>\n"
_TABLE = (
    "CREATE TABLE `page_props` (`pp_page` int, `pp_propname` varbinary(60), `pp_value` blob, `pp_sortkey` float);\n"
)


class Stream(NamedTuple):
    packed: bytes
    entries: list[str]  # of the index, without the offset
    properties: list[str]


def run_folder(mirror: Path) -> Path:
    return mirror / WIKI / DATE


def pack(pages: Sequence[Page], first_id: int) -> list[Stream]:
    numbered = list(enumerate(pages, first_id))
    return [_stream(numbered[at : at + PAGES_PER_STREAM]) for at in range(0, len(pages), PAGES_PER_STREAM)]


def _stream(pages: Sequence[tuple[int, Page]]) -> Stream:
    properties = []
    for number, page in pages:
        if page.disambiguates:
            properties.append(f"({number},'disambiguation','',NULL)")
        if not page.redirect:
            properties.append(f"({number},'wikibase_item','Q{number}',NULL)")
    packed = bz2.compress("".join(_xml(number, page) for number, page in pages).encode())
    return Stream(packed, [f"{number}:{page.title}" for number, page in pages], properties)


def _xml(number: int, page: Page) -> str:
    redirect = f"    <redirect title={quoteattr(page.redirect)} />\n" if page.redirect else ""
    return f"""  <page>
    <title>{escape(page.title)}</title>
    <ns>{page.namespace}</ns>
    <id>{number}</id>
{redirect}    <revision>
      <id>{number}</id>
      <timestamp>2026-10-01T00:00:00Z</timestamp>
      <contributor>
        <username>Editor</username>
        <id>1</id>
      </contributor>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{escape(page.wikitext)}</text>
    </revision>
  </page>
"""


def write_mirror(mirror: Path, streams: Iterable[Stream]) -> None:
    folder = run_folder(mirror)
    folder.mkdir(parents=True, exist_ok=True)
    with (
        (folder / DUMP).open("wb") as dump,
        bz2.open(folder / INDEX, "wt", encoding="utf-8") as index,
        gzip.GzipFile(folder / PAGE_PROPS, "wb", mtime=0) as table,
    ):
        dump.write(bz2.compress(_HEADER.encode()))
        table.write(_TABLE.encode())
        for stream in streams:
            offset = dump.tell()
            index.write("".join(f"{offset}:{entry}\n" for entry in stream.entries))
            dump.write(stream.packed)
            if rows := ",\n".join(stream.properties):
                table.write(f"INSERT INTO `page_props` VALUES\n{rows};\n".encode())
        dump.write(bz2.compress(_FOOTER.encode()))
    jobs = {
        job: {"status": "done", "files": {name: _facts(folder / name) for name in names}}
        for job, names in _JOBS.items()
    }
    (folder / "dumpstatus.json").write_text(json.dumps({"version": "0.8", "jobs": jobs}, indent=1))
    (folder.parent / "index.html").write_text(f'<a href="{DATE}/">{DATE}/</a>\n')


def _facts(path: Path) -> dict[str, Any]:
    facts = {"size": path.stat().st_size, "url": f"/{WIKI}/{DATE}/{path.name}"}
    for algorithm in ("md5", "sha1"):
        with path.open("rb") as file:
            facts[algorithm] = hashlib.file_digest(file, algorithm).hexdigest()
    return facts
