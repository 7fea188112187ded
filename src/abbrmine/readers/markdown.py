"""Markdown, by way of the HTML that it stands for."""

import re
from functools import cache

from markdown_it import MarkdownIt
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from abbrmine.errors import InputError
from abbrmine.readers.html import html_text
from abbrmine.readers.layout.joining import clean
from abbrmine.storage.files import Readable

MAX_MARKDOWN_CHARACTERS = 10_000_000  # the parser takes far more time and memory than the others
_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+)[ \t]*\n[\w\"'-]+ ?[:=].*?\n(?:\1|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE
)
_ABBREVIATION = re.compile(r"^\*\[([^\]\n]{1,40})\]: *", re.MULTILINE)  # Markdown Extra's *[SF]: long form
# Markdown lets HTML through, so prose that mentions such a tag would hide all that follows it.
_RAW_TEXT_TAG = re.compile(r"<(script|style|title|textarea|template|select|button|nav|iframe|svg|noscript)\b", re.I)


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 50}).enable(["table", "strikethrough"])
    return parser.use(deflist_plugin).use(footnote_plugin, inline=False)


def markdown_text(source: str, path: Readable) -> str:
    if len(source) > MAX_MARKDOWN_CHARACTERS:
        raise InputError(
            f"{path} has more than {MAX_MARKDOWN_CHARACTERS:,} characters of Markdown. Split it, or rename it to .txt."
        )
    page: str = _parser().render(_ABBREVIATION.sub(r"\n\1 = ", _FRONT_MATTER.sub("", clean(source))))
    closed = set(re.findall(r"</(\w+)", page.lower()))
    return html_text(_RAW_TEXT_TAG.sub(lambda tag: tag[0] if tag[1].lower() in closed else f"&lt;{tag[1]}", page), path)
