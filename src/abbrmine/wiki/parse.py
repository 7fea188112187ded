"""One part of a dump to documents and raw gold pairs.

Redirects and disambiguation pages are where the labels come from, so they give no document.
"""

from collections import Counter
from collections.abc import Container, Iterator

from abbrmine.documents import MAX_DOCUMENT_CHARACTERS, page_too_long
from abbrmine.documents.table import add_document
from abbrmine.storage.files import StrPath, read_json, reading, write_json
from abbrmine.storage.schemas import DOCUMENTS, RAW_PAIRS
from abbrmine.storage.tables import table_writer
from abbrmine.wiki.dump import Page, read_pages
from abbrmine.wiki.markup import ANY_REDIRECT, markup_for
from abbrmine.wiki.pairs import Pair, disambiguation_pairs, link_pairs, redirect_pairs
from abbrmine.wiki.pieces import Piece, open_piece
from abbrmine.wiki.templates import expand_templates
from abbrmine.wiki.wikitext import visible_text


def parse_dump(plan: StrPath, documents: StrPath, pairs: StrPath, counts: StrPath, *, part: int, language: str) -> None:
    planned = read_json(plan, "dump plan")
    marked = None if planned["disambiguation_ids"] is None else frozenset(planned["disambiguation_ids"])
    tally: Counter[str] = Counter()
    with table_writer(documents, DOCUMENTS) as document_writer, table_writer(pairs, RAW_PAIRS) as pair_writer:
        for page in _articles([Piece(*piece) for piece in planned["parts"][part]], tally):
            source, found, text = parse_page(page, language, marked, tally)
            for short, long in found:
                pair_writer.add((short, long, source))
            if text is None:
                tally[f"pages: {source}"] += 1
            else:
                tally["articles" if add_document(document_writer, page.title, text) else "skipped: no text"] += 1
    write_json(counts, "counts", dict(+tally))


def _articles(pieces: list[Piece], tally: Counter[str]) -> Iterator[Page]:
    for piece in pieces:
        with reading(piece.path), open_piece(piece) as xml:
            for page in read_pages(xml, piece.path):
                if len(page.wikitext) > MAX_DOCUMENT_CHARACTERS:
                    raise page_too_long(piece.path, page.title)
                if page.namespace == 0 and page.model == "wikitext":
                    yield page
                else:
                    tally["skipped: other namespace or content model"] += 1


def parse_page(
    page: Page, language: str, marked: Container[int | None] | None, tally: Counter[str]
) -> tuple[str, Iterator[Pair], str | None]:
    """Return the source of the page's pairs, the pairs, and its text if it is an article.

    `marked` holds the ids of the disambiguation pages. Without it, templates tell.
    """
    markup = markup_for(language, page.namespaces)
    if page.redirect is not None or markup.redirect.match(page.wikitext):
        written = ANY_REDIRECT.match(page.wikitext)  # only the wikitext says whether it leads to a section
        target = written[1] if written and ("#" in written[1] or not page.redirect) else page.redirect
        return "redirects", redirect_pairs(page.title, target or "", markup, tally), None
    expanded, templates = expand_templates(page.wikitext, markup)
    if markup.is_disambiguation(page.title, expanded, templates) if marked is None else page.id in marked:
        return "disambiguation", disambiguation_pairs(page.title, expanded, markup, tally), None
    return "links", link_pairs(expanded, markup, tally), visible_text(expanded, markup)
