"""Hard-wrapped text to a line for each paragraph. Headings, list items, table rows and glossary entries keep theirs."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import pairwise

from abbrmine.readers.layout.entries import completes_entry, mark_entries, starts_entry
from abbrmine.readers.layout.joining import HYPHENS, Joiner, clean
from abbrmine.readers.layout.pages import Page, without_running_lines
from abbrmine.text.scripts import columns, takes_no_space

# In columns. Text is wrapped between these widths; a longer line is a whole paragraph.
_NARROWEST, _WIDEST = 30, 160
_FULL = 0.8  # of the widest line nearby: letters differ in width, and people wrap by eye
_NEARBY = 3  # lines
_ITEM = re.compile(
    r"(?:[-*+>o]|#{1,6}|\(?(?:\d{1,3}|[a-z]|[ivx]{1,4})[.)]|\d+(?:\.\d+)+\.?|\[\w{1,12}\]\s)\s|[•◦▪‣●○■□・※①-⑳–]"
)
_ROW = re.compile(r"\||[-=_*~+#]{4}|\. ?\. ?\. ?\. ?\.|[^\s.:!?](?:\t| {3})\s*+\S.*?[^\s.:!?](?:\t| {3})\s*+\S")
_SENTENCE_END = re.compile(r"[.!?:。！？：][\"'”’»)\]）」]?$")
_BLANK_LINES = re.compile(r"\n\n\n+")
_PUNCTUATED = re.compile(r"[.!?,;:]$|\. |[。、，]")
_GOES_ON = re.compile(r"[^\W\d_],?\n(?=[a-zß-öø-ÿα-ωа-я])|[ぁ-ヿ一-鿿]\n(?=[ぁ-ヿ一-鿿])")


def is_wrapped(text: str) -> bool:
    """Whether a record's text is plainly hard-wrapped: many lines reach one margin in the middle of a sentence."""
    if len(text) > _WIDEST * (text.count("\n") + 1) or "\n" not in text:
        return False
    lines = [line for line in map(str.strip, text.split("\n")) if line]
    margin = sorted(map(len, lines))[len(lines) * 49 // 50] if lines else 0  # an address may run over
    if not _NARROWEST // 2 <= margin <= _WIDEST:
        return False
    at_margin = [
        0.9 * margin <= len(before) + len(line.split(maxsplit=1)[0][:15]) and columns(before) >= _NARROWEST
        for before, line in pairwise(lines)
        if _GOES_ON.search(f"{before[-2:].rstrip('-')}\n{line[0]}")
    ]
    return sum(at_margin) >= max(2, len(lines) / 5, 0.75 * len(at_margin))


def unwrap(text: str) -> str:
    """Form feeds stay, and a paragraph goes on across one."""
    text = clean(text.replace("\r\n", "\n").replace("\r", "\n"))
    pages = [page.split("\n") for page in text.split("\f")]
    return unwrap_pages(without_running_lines(pages))


def unwrap_pages(pages: Sequence[Page]) -> str:
    """The pages' lines as paragraphs, with one form feed between each page and the next."""
    lines: list[str] = []
    numbers: list[int] = []  # of each line's page
    for number, page in enumerate(pages):
        blank = False
        for line in map(str.strip, page.lines):
            if line:
                parted = blank and numbers[-1:] == [number]  # the margins of a page end no paragraph
                lines += ["", line] if parted else [line]
                numbers += [number] * (1 + parted)
            blank = not line
    joiner, lines = Joiner("\n".join(lines)), mark_entries(lines)
    asides = deque((number, aside) for number, page in enumerate(pages) for aside in page.asides)
    paragraphs, reached = [], 0

    def on_page(number: int, line: str) -> str:
        nonlocal reached
        feeds, reached = "\f" * (number - reached), max(number, reached)
        return feeds + line

    for run in _paragraphs(lines):
        # A page's asides follow its text, but go before a paragraph that runs on to the next page.
        while asides and asides[0][0] < min(numbers[run[-1]], numbers[run[0]] + 1):
            paragraphs += ["", on_page(*asides.popleft()), ""]
        paragraphs.append(joiner.join([on_page(numbers[at], lines[at]) for at in run]))
    for aside in asides:
        paragraphs += ["", on_page(*aside)]
    return _BLANK_LINES.sub("\n\n", "\n".join(paragraphs)).strip("\n") + on_page(len(pages) - 1, "")


def _paragraphs(lines: Sequence[str]) -> Iterator[range]:
    widths = list(map(columns, lines))
    start = 0
    for at in range(1, len(lines)):
        if not (lines[at] and lines[at - 1] and _continues(lines, widths, start, at)):
            yield range(start, at)
            start = at
    if lines:
        yield range(start, len(lines))


def _continues(lines: Sequence[str], widths: Sequence[int], start: int, at: int) -> bool:
    """Whether line `at` goes on with the paragraph that began at line `start`."""
    before, line = lines[at - 1], lines[at]
    if widths[at - 1] > _WIDEST or before.startswith(("# ", "##")) or starts_entry(line):
        return False
    if _ROW.search(before) or _ROW.search(line[:_WIDEST]):
        return False
    if before.endswith(HYPHENS) and before[-2:-1].isalpha() and line[0].isalpha():
        return True
    nearby = _block_around(lines, at)
    margin = max(widths[nearby.start : nearby.stop])
    # How far the line would have reached with the next word on it.
    reach = widths[at - 1] + 1 + (2 if takes_no_space(line[0]) else len(line.split(maxsplit=1)[0]))
    full = reach > _FULL * margin
    if _ITEM.match(line):  # or a number or dash that a sentence happens to bring to the start of a line
        alone = not any(_ITEM.match(lines[other]) for other in (start, *nearby) if other != at)
        return alone and before[-1].islower() and reach > margin >= 2 * _NARROWEST
    if _SENTENCE_END.search(before[-2:]):
        # The paragraph may end here all the same, so more is asked: that it is known to be wrapped, and to the margin.
        goes_on = at + 1 in nearby and not _SENTENCE_END.search(line[-2:]) and lines[at + 1][0].islower()
        return (at - start > 1 or goes_on) and reach > 0.95 * margin and before[-1] not in ":："
    if at - start == 1 and completes_entry(before, line):
        return True
    if line[0].islower() and widths[at] <= _WIDEST and (widths[at - 1] >= _NARROWEST or ". " in before):
        return True
    if before.count("(") > before.count(")") and ")" in line.partition("(")[0]:
        return True
    if not full or margin < (_NARROWEST * 2 // 3 if line[0].islower() or line[0] == "(" else _NARROWEST):
        return False
    return any(_is_prose(lines[other]) for other in nearby)  # names in a list fill their lines too


def _block_around(lines: Sequence[str], at: int) -> range:
    """The lines near `at` that no blank line parts from it."""
    first, last = at - 1, at
    while first > max(0, at - _NEARBY) and lines[first - 1]:
        first -= 1
    while last < min(len(lines) - 1, at + _NEARBY) and lines[last + 1]:
        last += 1
    return range(first, last + 1)


def _is_prose(line: str) -> bool:
    return line[0].islower() or line[0] == "(" or _PUNCTUATED.search(line[:_WIDEST]) is not None
