"""Wikitext to visible text, in time linear in its length."""

import html
import re

from abbrmine.wiki.links import resolve_links
from abbrmine.wiki.markup import Markup, markup_for
from abbrmine.wiki.templates import expand_templates

# Each pattern starts with a fixed character, so that the search skips plain prose quickly, and none backtracks.
_HATNOTE = re.compile(r"\n:++ *+(?:<small>)?''(?!')(?=[^\n]*?\[\[)[^\n]*(?:''|</small>)\.? *+(?=\n)")
_TABLE_EDGE = re.compile(r"\n[ :]*+(\{\||\|\}|\|-)")
_CELL_BREAK = re.compile(r"\n *+(?:\|\+|[|!])|\|\|(?!\|)|!!")
_CELL_ATTRIBUTES = re.compile(r"\n\t[^\n|]*+\|")
_BARE_ATTRIBUTES = re.compile(r"""\n\t *+(?:[a-z-]++ *+= *+"[^"\n]*+"? *+|(?:col|row)span=\d++ *+)++""")
_HEADING = re.compile(r"\n=++([^\n]*[^=\n])=++[ \t]*+(?=\n)")
_LIST_ITEM = re.compile(r"\n(?:[*#:;][*#:; ]*+|-{4,}+)([^\n]*+)")
_BLOCK_TAG = re.compile(
    r"</?(?i:br|p|div|li|ul|ol|dl|dt|dd|tr|td|th|table|caption|h[1-6]|hr|blockquote|center|poem)(?![^\s/>])[^<>]*+>"
)
_INLINE_TAG = re.compile(
    r"</?(?i:span|small|big|b|i|u|s|em|strong|sub|sup|code|tt|font|abbr|cite|q|var|kbd|samp|del|ins|strike|dfn|mark|"
    r"ruby|rb|bdi|bdo|wbr|time|data|nowiki|noinclude|onlyinclude|section|templatestyles|ref|references|math|gallery|"
    r"tbody|thead|a)(?![^\s/>])[^<>]*+>"
)
_EMPHASIS = re.compile("'''*+")
_ELISION_BEFORE_ITALICS = re.compile(r"'''(?<=\w''')(?<!\w{5}''')(?=\w[^'\n]*+(?:'(?!')[^'\n]*+)*+''(?!'))")
_SWITCH = re.compile(r"__[^\W\da-z_]++(?:_[^\W\da-z_]++){0,4}__")
_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,30});")
# A dropped pronunciation or date leaves its separators behind: "(; born 1950)", "( , )".
_AFTER_OPENING = re.compile(r"\([ ,;]++")
_BRACKET_DEBRIS = (
    ("（、", "（"),
    ("、、", "、"),
    ("、）", "）"),
    ("（）", ""),
    (", ,", ","),
    (", )", ")"),
    ("; )", ")"),
)
_SPACES = re.compile("  ++")
_LINE_END = re.compile(r"\n\s++")


def strip_wikitext(wikitext: str, *, lang: str | None = None) -> str:
    """Return the text that a reader of the page sees, with a line for each paragraph, heading, list item or cell.

    `lang` is the wiki's language code; it selects the templates whose text is kept. Hatnotes, infoboxes, footnotes
    and formulas are left out, and a redirect has no text.
    """
    markup = markup_for(lang)
    if markup.redirect.match(wikitext):
        return ""
    return visible_text(expand_templates(wikitext, markup)[0], markup)


def visible_text(expanded: str, markup: Markup) -> str:
    """Finish wikitext that `expand_templates` has been through."""
    text = _HATNOTE.sub("", "\n" + expanded.replace("\r\n", "\n").replace("\t", " ") + "\n")
    text = _flatten_tables(resolve_links(text, markup))
    text = "\n\n".join(_LIST_ITEM.split("\n\n".join(_HEADING.split(text))))
    if "''" in text:
        text = _EMPHASIS.sub(_apostrophes, _ELISION_BEFORE_ITALICS.sub("&#39;''", text))
    text = _INLINE_TAG.sub("", _BLOCK_TAG.sub("\n\n", text))
    if "__" in text:
        text = _SWITCH.sub("", text)
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _tidy(text))
    return text.strip()


def _apostrophes(run: re.Match[str]) -> str:
    """Two, three or five marks are emphasis; any more are text."""
    size = len(run[0])
    return "'" if size == 4 else "'" * (size - 5)


def _flatten_tables(text: str) -> str:
    """Put each cell on a line of its own, without its attributes."""
    first, *pieces = _TABLE_EDGE.split(text)
    out = [_cells(first, in_table=False)]
    depth = 0
    for edge, rest in zip(pieces[::2], pieces[1::2], strict=True):
        depth = max(0, depth + (edge == "{|") - (edge == "|}"))
        out.append(_cells(rest, in_table=depth > 0) if edge == "|}" else _cells("\n" + rest.partition("\n")[2]))
    return "\n\n".join(out)


def _cells(text: str, *, in_table: bool = True) -> str:
    if not in_table and "\n|" not in text:  # rows also come without an opener, when a template opened their table
        return text
    cells = _CELL_ATTRIBUTES.sub("\n\t", _CELL_BREAK.sub("\n\t", text))
    return _BARE_ATTRIBUTES.sub("\n\n", cells).replace("\t", "\n")


def _tidy(text: str) -> str:
    text = _AFTER_OPENING.sub("(", _SPACES.sub(" ", text))
    for debris, replacement in _BRACKET_DEBRIS:
        if debris[0] < "\x80" or not text.isascii():
            text = text.replace(debris, replacement).replace(debris, replacement)
    text = text.replace(" )", ")").replace(" ()", "").replace(" \n", "\n")
    # As in MediaWiki, a single line break continues the paragraph.
    return "\n".join(paragraph.replace("\n", " ") for paragraph in _LINE_END.split(text))
