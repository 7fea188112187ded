"""Running headers, footers and page numbers, which would cut the sentences that cross a page."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_EDGE_LINES = 3
_NEARBY = 4  # pages; a chapter's header stands on every other one
_LONGEST = 160  # characters
_NUMBER = re.compile(r"\d+|^[ivxlc]+\b|\b[ivxlc]+$")
_OUTER_NUMBER = re.compile(r"^\d{1,5}(?= )|(?<= )\d{1,5}$")
_PAGE_NUMBER = re.compile(r"[-–— ]*+(?:\d{1,4}|[ivx]{1,6})[-–— ]*+|(?i:\[?page \d+(?: of \d+)?\]?)")


class Page(NamedTuple):
    lines: list[str]
    asides: list[str]  # paragraphs outside the flow of the text, such as footnotes


def without_running_lines(pages: Sequence[Sequence[str]]) -> list[Page]:
    """Take out the lines at a page's top and bottom that recur, but for their numbers, on a page nearby.

    The first of each is set aside, so that nothing is lost but numbers and repeats.
    """
    places: defaultdict[object, set[int]] = defaultdict(set)
    for number, page in enumerate(pages):
        for side, edge in enumerate(_edges(page)):
            for depth, at in enumerate(edge[:_EDGE_LINES]):
                for sign in _signs(page[at], number, depth):
                    places[side, sign].add(number)
    result, seen = [], set()
    for number, page in enumerate(pages):
        nearby = {*range(number - _NEARBY, number + _NEARBY + 1)} - {number}
        running, asides = set(), []
        for side, edge in enumerate(_edges(page) if len(pages) > 1 else ()):
            for depth, at in enumerate(edge[:_EDGE_LINES]):
                line = " ".join(page[at].split())
                repeats = max((len(nearby & places[side, sign]) for sign in _signs(line, number, depth)), default=0)
                is_number = depth == 0 and _PAGE_NUMBER.fullmatch(line)
                if not repeats and not is_number:
                    break
                # A line of the text may recur by chance, but no gap sets it off.
                set_off = depth + 1 < len(edge) and abs(edge[depth + 1] - at) > 1
                if is_number or set_off or repeats > 1 or _NUMBER.search(line):
                    running.update(edge[: depth + 1])
        for at in sorted(running):
            line = " ".join(page[at].split())
            if not _PAGE_NUMBER.fullmatch(line) and (shape := _NUMBER.sub("0", line)) not in seen:
                seen.add(shape)
                asides.append(line)
        result.append(Page([line for at, line in enumerate(page) if at not in running], asides))
    return result


def _edges(page: Sequence[str]) -> tuple[list[int], list[int]]:
    """The places of the filled lines, from the top and from the bottom."""
    filled = [at for at, line in enumerate(page) if line.strip()]
    return filled, filled[::-1]


def _signs(line: str, page: int, depth: int) -> Iterator[object]:
    """What a running line shares with those of other pages: its words, or a number that rises with the page's."""
    line = " ".join(line.split())
    if len(line) <= _LONGEST:
        yield _NUMBER.sub("0", line)
        yield from (int(number) - page for number in _OUTER_NUMBER.findall(line) if depth == 0)
