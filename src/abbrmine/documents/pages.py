"""Running headers, footers and page numbers, which would cut the sentences that cross a page."""

import re
from collections import defaultdict
from collections.abc import Sequence

_EDGE_LINES = 3
_NEARBY = 4  # pages; a chapter's header stands on every other one
_NUMBER = re.compile(r"\d+|^[ivxlc]+\b|\b[ivxlc]+$")
_BARE_NUMBER = re.compile(r"[-–— ]*+(?:\d{1,4}|[ivxlc]{1,6})[-–— ]*+|(?i:\[?page \d+(?: of \d+)?\]?)")


def without_running_lines(pages: Sequence[Sequence[str]]) -> list[list[str]]:
    """Drop the lines at the top and bottom of a page that recur, but for their numbers, on a page nearby."""

    if len(pages) < 2:
        return list(map(list, pages))
    edges = [_edges(page) for page in pages]
    places: defaultdict[tuple[bool, str], set[int]] = defaultdict(set)
    for number, page in enumerate(pages):
        for is_top, lines in enumerate(edges[number]):
            for at in lines:
                places[bool(is_top), _shape(page[at])].add(number)
    kept = []
    for number, page in enumerate(pages):
        running = set()
        for is_top, lines in enumerate(edges[number]):
            for depth, at in enumerate(lines):
                others = places[bool(is_top), _shape(page[at])]
                recurs = any(
                    other in others for other in range(number - _NEARBY, number + _NEARBY + 1) if other != number
                )
                if not (recurs and not _is_sentence(page[at])) and not (
                    depth == 0 and _BARE_NUMBER.fullmatch(page[at].strip())
                ):
                    break
                if number or not is_top:  # on the first page it is the title, and cuts nothing
                    running.add(at)
        kept.append([line for at, line in enumerate(page) if at not in running])
    return kept


def _edges(page: Sequence[str]) -> tuple[list[int], list[int]]:
    """The lines at the bottom and at the top, from the outside in."""
    filled = [at for at, line in enumerate(page) if line.strip()]
    return filled[::-1][:_EDGE_LINES], filled[:_EDGE_LINES]


def _shape(line: str) -> str:
    return " ".join(_NUMBER.sub("0", line.strip()).split())


def _is_sentence(line: str) -> bool:
    """Forms and letters repeat whole sentences from page to page."""
    return len(line) > 200 or (line.rstrip().endswith((").", "）。")))
