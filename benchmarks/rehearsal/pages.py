"""One batch of the wiki's pages, from a stretch of text and a plan."""

import random
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from benchmarks.rehearsal.planted import Insert, Pair, Plan

ARTICLES = 1000  # in a batch
PAGES = 2700  # in a batch; redirects fill what is left
NAME_PAGES = 20  # disambiguation pages in a batch that list no abbreviation
NAME_ITEMS = 4
LENGTH_SIGMA = 1.3  # of the logarithm of an article's length
MIN_NAME = 5  # letters in a word of a title, so that two words are too long for a short form
NAMESPACES = {4: "Wikipedia", 6: "File", 10: "Template", 14: "Category"}
PROJECT = 4
_STRIDE = 1_000_003  # a prime above the number of words, so that page numbers map to distinct, scattered titles

_BREAK = re.compile(r"\n\n|\. (?=[A-Z][a-z]* [a-z])")
_HEADING = re.compile(r"\n\n([A-Z][\w ]{2,40})(?=\n\n)")
_NAME = re.compile(r" ([A-Z][a-z]++ [A-Z][a-z]++)(?=[ ,.])")
# The end of a disambiguation page's title, and its template. Only page_props tells the last kind.
_MARKS = ((" (disambiguation)", "{{disambiguation}}"), ("", "{{dab}}"), ("", "{{Initialism index}}"))


class Page(NamedTuple):
    title: str
    wikitext: str
    redirect: str | None = None
    namespace: int = 0
    disambiguates: bool = False


def title_of(number: int, words: Sequence[str]) -> str:
    first, second = divmod(number * _STRIDE % len(words) ** 2, len(words))
    return f"{words[first]} {words[second]}"


def batch_pages(batch: int, text: str, plan: Plan, words: Sequence[str], seed: int) -> list[Page]:
    """The articles keep the order of the text, and the other pages lie among them."""
    chance = random.Random(f"{seed} {batch}")
    titles = [title_of(batch * PAGES + at, words) for at in range(PAGES)]
    inserts = dict(zip(chance.sample(range(ARTICLES), len(plan.inserts)), plan.inserts, strict=True))
    articles = [
        _article(titles.pop(), body, inserts.get(at, Insert("", "")), chance.choice(words))
        for at, body in enumerate(cut(text, ARTICLES, np.random.default_rng([seed, batch])))
    ]
    targets = [article.title for article in articles]
    others = [*(_gold_page(pairs, chance) for pairs in plan.gold), *_decoys(plan.decoys)]
    others += [_listing(titles.pop(), chance.sample(targets, NAME_ITEMS), "", chance) for _ in range(NAME_PAGES)]
    others += [_redirect(title, chance.choice(targets)) for title in titles[len(others) - NAME_PAGES :]]
    chance.shuffle(others)
    places, remaining = set(chance.sample(range(PAGES), ARTICLES)), iter(articles)
    return [next(remaining) if at in places else others.pop() for at in range(PAGES)]


def cut(text: str, pieces: int, chance: np.random.Generator) -> list[str]:
    """Cut between sentences, into log-normal lengths."""
    breaks = np.array([match.end() for match in _BREAK.finditer(text)])
    ends = np.cumsum(chance.lognormal(sigma=LENGTH_SIGMA, size=pieces))
    steps = np.arange(pieces - 1)
    nearest = np.searchsorted(breaks, ends[:-1] / ends[-1] * len(text))
    rising = np.minimum(np.maximum.accumulate(nearest - steps), len(breaks) - len(steps)) + steps
    return [text[start:stop].strip() for start, stop in pairwise([0, *breaks[rising].tolist(), len(text)])]


def _article(title: str, body: str, insert: Insert, topic: str) -> Page:
    pieces = _NAME.split(_HEADING.sub(r"\n\n== \1 ==", body.replace("<", "&lt;")))
    pieces[1::2] = [f" [[{name}]]" for name in pieces[1::2]]
    lead = insert.opening.replace("[[", "'''").replace("]]", "'''") if insert.title else f"'''{title}'''."
    title, opening = (insert.title, "") if insert.title else (title, insert.opening)
    return Page(
        title,
        f"{{{{Infobox topic\n| name = {title}\n| field = [[{topic}]]\n}}}}\n{lead} {opening} {''.join(pieces)}"
        f"<ref>{{{{cite book |title={topic} |page={len(body)}}}}}</ref> {insert.closing}\n\n[[Category:{topic}]]",
    )


def _redirect(title: str, target: str, namespace: int = 0) -> Page:
    return Page(title, f"#REDIRECT [[{target}]]", target.partition("#")[0], namespace)


def _gold_page(pairs: Sequence[Pair], chance: random.Random) -> Page:
    short, longs = pairs[0].short, [pair.long for pair in pairs]
    if pairs[0].source == "redirects":
        return _redirect(short, longs[0])
    # These two would pass the filters, were they not a link to a section and an item under "See also".
    decoys = f"* [[{longs[0]} Annex#History]]\n\n== See also ==\n* [[{longs[0]} Review]]\n"
    return _listing(short, longs, decoys, chance)


def _listing(name: str, targets: Sequence[str], ending: str, chance: random.Random) -> Page:
    suffix, template = chance.choice(_MARKS)
    items = "".join(f"* [[{target}]], a topic in [[{target} Studies]]\n" for target in targets)
    return Page(name + suffix, f"'''{name}''' may refer to:\n{items}{ending}\n{template}", disambiguates=True)


def _decoys(pairs: Sequence[tuple[str, str]]) -> Iterator[Page]:
    """Pages whose pair passes the filters, and still is not gold."""
    project = NAMESPACES[PROJECT]
    for at, (short, long) in enumerate(pairs):
        kinds = (
            _redirect(short, f"{long}#History"),
            _redirect(short, f"Category:{long}"),
            _redirect(f"{project}:{short}", long, PROJECT),
            Page(f"{project}:{short}", f"* [[{long}]]\n{{{{disambiguation}}}}", None, PROJECT, disambiguates=True),
            Page(short, f"'''{short}''' is the name of:\n* [[{long}]]\n{{{{Set index article}}}}"),
        )
        yield kinds[at % len(kinds)]
