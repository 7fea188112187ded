"""Raw gold pairs in one page: from a redirect, a disambiguation page, or an article's piped links."""

import html
import re
from collections import Counter
from collections.abc import Iterator

from abbrmine.gold.filters import MAX_SHORT
from abbrmine.wiki.links import leaves_articles
from abbrmine.wiki.markup import Markup

Pair = tuple[str, str]

_QUALIFIER = re.compile(r"[ _]\([^()]*+\)$")
_TARGET = re.compile(r"\[\[([^\[\]|\n]++)[|\]]")
# A letter after the brackets would join the label, as in [[Compact disc|CD]]s; the pair still stands.
_PIPED_LINK = re.compile(rf"\[\[([^\[\]|\n]++)\|'*+([^\[\]|\n'<&]{{2,{MAX_SHORT}}})'*+\]\]")


def redirect_pairs(title: str, target: str, markup: Markup, tally: Counter[str]) -> Iterator[Pair]:
    if long := _article(target, "redirect", markup, tally):
        yield _unqualified(title), long


def disambiguation_pairs(title: str, expanded: str, markup: Markup, tally: Counter[str]) -> Iterator[Pair]:
    """The primary topic, which is the first link of the opening text, and the first link of each list item."""
    short = _unqualified(title)
    opening = True
    see_also_level = 0
    for line in map(str.strip, expanded.split("\n")):
        if line.startswith("=") and line.endswith("="):
            opening = False
            level = len(line) - len(line.lstrip("="))
            if not see_also_level or level <= see_also_level:
                see_also_level = level if _says_see_also(line, markup) else 0
            continue
        is_item = line.startswith(("*", "#"))
        if not is_item and _says_see_also(line, markup):  # a bold or plain line in place of a heading
            opening, see_also_level = False, 7
        targets = (match[1] for match in _TARGET.finditer(line) if not _is_decoration(match[1], markup))
        target = next(targets, None) if is_item or (opening and not line.startswith(":")) else None
        opening = opening and not is_item and target is None
        if target is None:
            tally["excluded: disambiguation item without a link"] += is_item
        elif see_also_level:
            tally["excluded: see also"] += 1
        elif long := _article(target, "disambiguation link", markup, tally):
            yield short, long


def link_pairs(expanded: str, markup: Markup, tally: Counter[str]) -> Iterator[Pair]:
    for target, label in dict.fromkeys(_PIPED_LINK.findall(expanded)):
        # Most labels are ordinary words. Leaving them out here keeps the raw table small.
        if label.islower() or (label.istitle() and label[1:].islower() and len(label) > 3):
            tally["excluded: link label is a word"] += 1
        elif long := _article(target, "link", markup, tally):
            yield label.strip(), long


def _says_see_also(line: str, markup: Markup) -> bool:
    return line.strip("=';:： ").lower() in markup.see_also


def _is_decoration(target: str, markup: Markup) -> bool:
    return target.partition(":")[0].strip().lower() in markup.files | markup.categories and ":" in target


def _article(target: str, kind: str, markup: Markup, tally: Counter[str]) -> str | None:
    """The long form that a link's target gives, or None with the reason counted."""
    title, _, section = html.unescape(target).partition("#")
    if section.strip():
        tally[f"excluded: {kind} to a section"] += 1  # the article's title is then seldom the expansion
    elif leaves_articles(title, markup):
        tally[f"excluded: {kind} to another namespace"] += 1
    else:
        return _unqualified(title.lstrip(": "))
    return None


def _unqualified(title: str) -> str:
    return _QUALIFIER.sub("", " ".join(title.replace("_", " ").split()))
