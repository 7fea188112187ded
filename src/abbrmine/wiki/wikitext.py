"""Wikitext to visible text, in time linear in its length."""

import html
import re
from functools import lru_cache

from abbrmine.wiki.links import resolve_links
from abbrmine.wiki.markup import Markup, markup_for
from abbrmine.wiki.templates import expand_templates, tag_names

# Each pattern starts with a fixed character, so that the search skips plain prose quickly.
_HATNOTE = re.compile(r"\n:++ *+(?:<small>)?''(?!')(?=[^\n]*?\[\[)[^\n]*(?:''|</small>)\.? *+(?=\n)")
_TABLE_LINES = re.compile(r"\n((?:[ :]*+(?:[|!]|\{\|)[^\n]*+\n)++)")
_TABLE_EDGE = re.compile(r"\n[ :]*+(?:(?:\{\||\|-)[^\n]*+|\|\})")
_CELL_START = re.compile(r"\n[ :]*+(?:\|\+|[|!])")
_CELL_ATTRIBUTES = re.compile(r"""\n\t(?:[^\n|]*+\|)?(?: *+[a-z-]++ *+= *+"[^"\n]*+"?\|?| *+(?:col|row)span=\d++)*+""")
_HEADING = re.compile(r"\n=++([^\n]*[^=\n])=++ *+(?=\n)")
_LIST_ITEM = re.compile(r"\n(?:[*#:;][*#:; ]*+|-{4,}+)([^\n]*+)")
_TAG = r"</?(?=[a-zA-Z])(?:{})(?![^\s/>])[^<>]*+>"
_BLOCK_TAGS = "br p div li ul ol dl dt dd tr td th table caption h1 h2 h3 h4 h5 h6 hr blockquote center poem"
_INLINE_TAGS = (
    "span small sub sup big b i u s em strong code tt font abbr cite q var kbd samp del ins strike dfn mark ruby rb "
    "bdi bdo wbr time data nowiki noinclude onlyinclude section templatestyles ref references math gallery tbody thead"
)
_BLOCK_TAG, _INLINE_TAG = (re.compile(_TAG.format(tag_names(names))) for names in (_BLOCK_TAGS, _INLINE_TAGS))
# In l'''Union'' the first mark is an apostrophe, which shows because the rest of the line has no bold to close.
_ELISION = re.compile(r"'''(?<=\w''')(?<!\w{5}''')(?=\w[^'\n]*+(?:'(?!')[^'\n]*+)*+''(?!'))")
_EMPHASIS = re.compile("''(?:'''|'(?!')|(?!')|')")  # two, three or five marks; a fourth is text
_ENTITY = re.compile(r"(&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,30});)")
_PARAGRAPH_END = re.compile(r"\n[\n ]++")
# A dropped pronunciation or date leaves its separators behind: "(; born 1950)", "( , )".
_AFTER_OPENING = re.compile(r"\([ ,;]++")
_EMPTY_PARENTHESES = re.compile(r"\(\)(?<=\s\(\))")
_EMPTY_BRACKETS = re.compile(r"\[\]")
_CLOSING_DEBRIS = re.compile(r"\)(?<=[ ,;] \))")
_DOUBLED_SEPARATOR = re.compile(r";(?: ++;)++")

_decode = lru_cache(4096)(html.unescape)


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
    """Finish wikitext that `expand_templates` has been through. Until the end, a blank line marks a paragraph's end."""
    text = expanded.replace("\r", "") if "\r" in expanded else expanded
    text = "".join(["\n", text.replace("\t", " "), "\n"])  # both serve as markers below
    text = _flatten_tables(resolve_links(_HATNOTE.sub("", text), markup))
    text = "\n\n".join(_LIST_ITEM.split("\n\n".join(_HEADING.split(text))))
    text = _EMPHASIS.sub("", _ELISION.sub("&#39;''", text))
    if "<" in text:
        text = _INLINE_TAG.sub("", _BLOCK_TAG.sub("\n\n", text))
    if "__" in text or "＿＿" in text:
        text = markup.switch.sub("", text)
    pieces = _ENTITY.split(_tidy(text))
    pieces[1::2] = map(_decode, pieces[1::2])
    return "".join(pieces).strip()


def _flatten_tables(text: str) -> str:
    """Make each cell a paragraph, without its attributes. Rows need no opener, since a template may have been it."""
    pieces = _TABLE_LINES.split(text)
    if len(pieces) > 1:
        rows = _CELL_START.sub("\n\t", _TABLE_EDGE.sub("\n\n", "\n" + "\r\n".join(pieces[1::2])))
        cells = "\n\t".join(rows.rsplit("||")).replace("!!", "\n\t")  # in |||, the first ends the attributes
        pieces[1::2] = _CELL_ATTRIBUTES.sub("\n\n", cells).split("\r")
    return "".join(pieces)


def _tidy(text: str) -> str:
    text = _EMPTY_PARENTHESES.sub("", _AFTER_OPENING.sub("(", _DOUBLED_SEPARATOR.sub(";", text)))
    if "[" in text and _EMPTY_BRACKETS.search(text):
        text = text.replace(" []", "")
    *before_closings, rest = _CLOSING_DEBRIS.split(text)
    text = ")".join([*(piece.rstrip(" ,;") for piece in before_closings), rest])
    # As in MediaWiki, a single line break continues the paragraph.
    text = "\n".join([paragraph.replace("\n", " ").strip() for paragraph in _PARAGRAPH_END.split(text)])
    return " ".join([piece.rstrip(" ") for piece in text.rsplit("  ") if piece])  # a pattern would stop at every space
