"""The text that a page of HTML shows, without its navigation and code listings."""

import re
from collections.abc import Mapping

from lxml import etree

from abbrmine.errors import InputError
from abbrmine.readers.layout.paragraphs import LINE_BREAK, Layout
from abbrmine.readers.layout.unwrap import unwrap
from abbrmine.storage.files import Readable

MAX_NESTING = 20_000  # each tag that an old page leaves open counts


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_BLOCKS = _names(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer "
    "form h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary table td th tr ul"
)
_UNSEEN = _names("annotation button iframe nav noscript rp rt script select style svg template textarea title")
_CHROME_ROLES = _names("banner contentinfo doc-backlink doc-noteref menu menubar navigation search")
_CHROME_NAMES = _names(
    "breadcrumb breadcrumbs docnav footnote-backref footnote-ref footnote-reference headerlink mw-editsection nav "
    "navbar navbox navfooter navheader navigation sphinxsidebar"
)
_CODE = re.compile(r"code|highlight|listing|screen|source|lang|literal-block|example|prettyprint", re.IGNORECASE)
_HIDDEN = re.compile(r"display:\s*none", re.IGNORECASE)


class _Page:
    """The target of lxml's parser, which closes the elements that the source leaves open."""

    def __init__(self, path: Readable) -> None:
        self._path = path
        self._layout = Layout(path)
        self._open: list[tuple[str, Mapping[str, str]]] = []
        self._skipped = 0  # the depth of the element that is being passed over
        self._pre: list[str] | None = None
        self._abbreviation: list[str] = []
        self._titles: dict[str, None] = {}

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) >= MAX_NESTING:
            raise InputError(f"{self._path} nests elements more than {MAX_NESTING:,} deep. Save it as plain text.")
        if not self._skipped and self._is_unseen(tag, attributes):
            self._skipped = len(self._open) + 1
            if tag in _BLOCKS:
                self._layout.end_paragraph()
        self._open.append((tag, attributes))
        if self._skipped:
            return
        if self._pre is not None:
            self._pre.append("\n" * (tag == "br"))
        elif tag == "br":
            self._layout.write(LINE_BREAK)
        elif tag in _BLOCKS:
            self._start_block(tag)
        elif tag in ("abbr", "acronym"):
            self._abbreviation = []

    def _start_block(self, tag: str) -> None:
        layout = self._layout
        layout.end_paragraph()
        if tag in ("table", "dl"):
            layout.start_table()
        if tag in ("tr", "dt"):
            layout.start_row()
        if tag in ("td", "th", "dt", "dd"):
            layout.start_cell()
        if tag == "pre":
            self._pre = []

    def _is_unseen(self, tag: str, attributes: Mapping[str, str]) -> bool:
        if tag in _UNSEEN or tag in ("html", "body"):
            return tag in _UNSEEN
        parent, inherited = self._open[-1] if self._open else ("", {})
        if (tag, parent) in (("code", "pre"), ("a", "sup"), ("sup", "a")):  # a listing, or a footnote's mark
            return True
        if tag == "pre" and _CODE.search(f"{attributes.get('class', '')} {inherited.get('class', '')}"):
            return True
        if tag == "footer" and not any(name in ("article", "main", "section") for name, _ in self._open):
            return True
        return bool(attributes) and (
            attributes.get("role") in _CHROME_ROLES
            or not _CHROME_NAMES.isdisjoint(attributes.get("class", "").lower().split())
            or (tag in ("div", "ul", "table") and attributes.get("id") in ("banner", "nav", "navbar", "menu", "footer"))
            or ("hidden" in attributes and tag != "section")
            or (tag == "span" and _HIDDEN.search(attributes.get("style", "")) is not None)
        )

    def end(self, _: str) -> None:
        if not self._open:
            return
        tag, attributes = self._open.pop()
        if self._skipped:
            self._skipped *= len(self._open) >= self._skipped
        elif self._pre is not None:
            if tag == "pre":
                self._layout.add_lines(unwrap("".join(self._pre).replace("\f", "\n")).split("\n"))
                self._pre = None
        elif tag in ("table", "dl"):
            self._layout.end_table()
        elif tag in _BLOCKS:
            self._layout.end_paragraph()
        elif tag in ("abbr", "acronym"):
            short, long = "".join(self._abbreviation).strip(), attributes.get("title", "").strip()
            if 0 < len(short) < len(long):
                self._titles[f"{short} = {long}"] = None

    def data(self, text: str) -> None:
        if self._skipped:
            return
        if self._pre is not None:
            self._pre.append(text)
            return
        self._layout.write(text)
        if len(self._abbreviation) < 10:
            self._abbreviation.append(text)

    def close(self) -> str:
        self._layout.add_lines(list(self._titles))
        return self._layout.text()


def html_text(source: str, path: Readable) -> str:
    if not source.strip():
        return ""
    # The text is already decoded, so an encoding that it declares no longer holds.
    parser = etree.HTMLParser(target=_Page(path), encoding="utf-8", huge_tree=True)
    try:
        text: str = etree.fromstring(source.encode(), parser)
    except etree.LxmlError as error:
        raise InputError(f"{path} cannot be read as HTML ({error}). Save it as plain text.") from error
    return text
