"""Pages out of a MediaWiki XML dump, through mwxml."""

from collections.abc import Iterator
from typing import Any, BinaryIO, NamedTuple
from xml.etree.ElementTree import ParseError

from mwxml import Page as XmlPage
from mwxml import SiteInfo
from mwxml.element_iterator import ElementIterator
from mwxml.errors import MalformedXML

from abbrmine.errors import InputError
from abbrmine.storage.files import StrPath, reading

# mwxml refuses elements that it does not know, so it is shown only those that we need.
_NEEDED = {
    "siteinfo": {"namespaces"},
    "namespaces": {"namespace"},
    "page": {"title", "ns", "id", "redirect", "revision"},
    "revision": {"model", "text"},
}


class Page(NamedTuple):
    id: int | None
    title: str
    namespace: int
    redirect: str | None  # old schemas do not give it; the wikitext does
    model: str
    wikitext: str
    namespaces: tuple[tuple[int, str], ...]  # the wiki's, from the dump's header


class _Needed:
    """An XML element whose other children are skipped."""

    def __init__(self, element: ElementIterator) -> None:
        self._element = element
        self.tag = element.tag
        self.attr = element.attr

    @property
    def text(self) -> Any:
        return self._element.text

    def __iter__(self) -> Iterator["_Needed"]:
        wanted = _NEEDED.get(self.tag, set())
        for child in self._element:
            if child.tag in wanted:
                yield _Needed(child)
                if child.tag == "revision":
                    wanted = {"revision"}


def read_pages(xml: BinaryIO, path: StrPath) -> Iterator[Page]:
    """Yield the latest revision of every page. `path` names the stream in errors."""
    with reading(path):
        try:
            yield from _pages(xml, path)
        except (ParseError, MalformedXML, ValueError, TypeError, AttributeError) as error:
            raise InputError(
                f"{path} is truncated, or is not a MediaWiki XML dump ({str(error)[:80].partition(': b')[0]}). "
                "Download or export it again."
            ) from error


def _pages(xml: BinaryIO, path: StrPath) -> Iterator[Page]:
    root = ElementIterator.from_file(xml)
    if root.tag != "mediawiki":
        raise InputError(f"{path} is not a MediaWiki dump: it starts with <{root.tag}>. Use a pages-articles file.")
    by_name = {}
    namespaces: tuple[tuple[int, str], ...] = ()
    for element in root:
        if element.tag == "siteinfo":
            by_name = {space.name: space for space in SiteInfo.from_element(_Needed(element)).namespaces or ()}
            namespaces = tuple((space.id, name) for name, space in by_name.items())
        elif element.tag == "page":
            page = XmlPage.from_element(_Needed(element), by_name)
            model, text = None, None
            for revision in page:
                model, text = revision.model, revision.text
            yield Page(page.id, page.title, page.namespace, page.redirect, model or "wikitext", text or "", namespaces)
        del root.element[:-1]  # the parser would otherwise keep an empty element for every page
