"""Pages out of a MediaWiki XML dump, through mwxml."""

from collections.abc import Container, Iterator
from typing import Any, BinaryIO, NamedTuple

from lxml import etree
from mwxml import Page as XmlPage
from mwxml import SiteInfo
from mwxml.element_iterator import ElementIterator, EventPointer, trim_ns
from mwxml.errors import MalformedXML

from abbrmine.errors import InputError
from abbrmine.storage.files import StrPath, reading

# mwxml refuses elements that it does not know, so it is shown only those that we need.
_NEEDED = {
    "mediawiki": {"siteinfo", "page"},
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


def read_pages(xml: BinaryIO, path: StrPath) -> Iterator[Page]:
    """Yield the latest revision of every page. `path` names the stream in errors."""
    with reading(path):
        try:
            yield from _pages(xml, path)
        except (etree.XMLSyntaxError, MalformedXML, ValueError, TypeError, AttributeError) as error:
            if isinstance(error, etree.XMLSyntaxError) and error.code == etree.ErrorTypes.ERR_DOCUMENT_END:
                raise InputError(
                    f"{path}, line {error.lineno}: more follows </mediawiki>. Delete it or, if dumps were joined, "
                    "keep them as separate files in one folder."
                ) from error
            reason = str(getattr(error, "msg", error))[:120]
            raise InputError(
                f"{path} is truncated, or is not a MediaWiki XML dump ({reason}). Download or export it again."
            ) from error


def _pages(xml: BinaryIO, path: StrPath) -> Iterator[Page]:
    pointer = EventPointer(_needed_events(xml))
    root = ElementIterator(next(pointer)[1], pointer)
    if root.tag != "mediawiki":
        raise InputError(f"{path} is not a MediaWiki dump: it starts with <{root.tag}>. Use a pages-articles file.")
    by_name = {}
    namespaces: tuple[tuple[int, str], ...] = ()
    for element in root:
        if element.tag == "siteinfo":
            by_name = {space.name: space for space in SiteInfo.from_element(element).namespaces or ()}
            namespaces = tuple((space.id, name) for name, space in by_name.items())
        else:
            page = XmlPage.from_element(element, by_name)
            model, text = None, None
            for revision in page:
                model, text = revision.model, revision.text
            yield Page(page.id, page.title, page.namespace, page.redirect, model or "wikitext", text or "", namespaces)


def _needed_events(xml: BinaryIO) -> Iterator[tuple[str, Any]]:
    """The starts and ends of the elements in `_NEEDED`. lxml finds them faster than mwxml's own parser."""
    events = etree.iterparse(
        xml, ("start", "end"), huge_tree=True, remove_comments=True, remove_pis=True, resolve_entities="internal"
    )
    wanted: list[Container[str]] = []  # for each open element, the children to show
    skipped = 0  # open elements that are not shown
    for event, element in events:
        if event == "end":
            if len(wanted) + skipped == 2 and element.getprevious() is not None:
                del element.getparent()[0]  # the parser would otherwise keep an element for every page
            if skipped:
                skipped -= 1
                element.clear(keep_tail=True)
            else:
                wanted.pop()
                yield event, element
            continue
        tag = trim_ns(element.tag)
        if skipped or (wanted and tag not in wanted[-1]):
            skipped += 1
            continue
        if tag == "revision" and wanted:
            wanted[-1] = {"revision"}  # mwxml allows nothing else after the first
        wanted.append(_NEEDED.get(tag, ()))
        yield event, element
