"""The meaning of each mention in one text: its own definition, or else the choice among the inventories' meanings."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from abbrmine.compute.jit import Array
from abbrmine.extractors.api import extract
from abbrmine.extractors.definition import Definition
from abbrmine.senses.by_context import Question, rank_mentions
from abbrmine.senses.choice import THRESHOLD
from abbrmine.senses.encoder import Encoder
from abbrmine.senses.general import general_inventories, languages_of
from abbrmine.senses.inventory import MAX_ALTERNATIVES, Inventory
from abbrmine.senses.mentions import IN_CODE, Mentions, ShortForms, are_plurals, find_mentions, mention_spans
from abbrmine.senses.telling import as_query, is_query, is_short_form, is_small_word
from abbrmine.senses.use import TEXT, Alternative, Use
from abbrmine.text.blocks import make_block
from abbrmine.text.forms import family
from abbrmine.text.keys import short_key
from abbrmine.text.kinship import mean_the_same
from abbrmine.text.spelling import opens_aside, spells_out

_DOUBTFUL = 0.65  # a definition that scores less gives way to a likelier known meaning

Span = tuple[int, int]


class Sources(NamedTuple):
    """What a text's undefined short forms are resolved with."""

    inventories: Sequence[Inventory]
    general: bool
    encoder: Encoder | None = None


def resolve_uses(text: str, sources: Sources, language: str | None) -> list[tuple[Use, bool]]:
    """Each use, and whether it stands in program code or an address."""
    if not text.strip():
        return []
    defined, block, own = _definitions(text, language), make_block([text], language or "und"), sources.inventories
    counts = dict(zip(block.words, np.bincount(block.token_words).tolist(), strict=True))
    codes = languages_of(language, lambda words: sum(counts[word] for word in words & counts.keys()))
    language, inventories = next(iter(codes), None), [*own, *(general_inventories(codes) if sources.general else ())]
    block = as_query(block, own, language, general=sources.general) if is_query(text) else block
    known = [ShortForms(short_key(each[0].short) for each in defined.values()), *(each.known for each in inventories)]
    mentions = find_mentions(block, known, language)
    starts, ends = mention_spans(block, mentions.first, mentions.stop)
    spans, plurals = list(zip(starts.tolist(), ends.tolist(), strict=True)), are_plurals(block, mentions)
    found, questions = dict[int, Use](), []
    for key, rows in _by_key(mentions):
        if definitions := defined.get(key) or defined.get(key.upper()):
            if is_small_word(definitions[0].short, language):
                continue
            found |= zip(rows.tolist(), _as_defined(text, map(spans.__getitem__, rows), definitions), strict=True)
            if max(each.score for each in definitions) >= _DOUBTFUL:
                continue
        elif is_short_form(key, mentions.standing[rows], plurals[rows], counts, own, language):
            found |= {row: _as_ranked(text, spans[row], []) for row in rows.tolist()}
        else:
            continue
        word = family(block.words[block.token_words[mentions.first[rows[0]]]])
        offered = ((each.source, each.meanings(word if word.upper() == key else key)) for each in inventories)
        if offers := [(source, meanings) for source, meanings in offered if meanings]:
            questions.append(Question(rows, offers))
    for row, ranked in rank_mentions(block, mentions, questions, sources.encoder) if questions else ():
        found[row] = _likelier(found[row], _as_ranked(text, spans[row], ranked), language)
    uses = [(use, bool(mentions.standing[row] == IN_CODE)) for row, use in found.items()]
    uses += [(use, False) for use in _left_out(text, defined.values(), found.values())]
    return sorted(uses, key=lambda each: each[0].span)


def _definitions(text: str, language: str | None) -> dict[str, list[Definition]]:
    defined = defaultdict(list)
    for found in extract(text, lang=language):
        if spells_out(found.short, found.long) and not opens_aside(text, found.short_span):
            defined[family(short_key(found.short))].append(found)
    return defined


def _by_key(mentions: Mentions) -> Iterator[tuple[str, Array]]:
    order = np.argsort(mentions.key, kind="stable")
    bounds = np.searchsorted(mentions.key[order], np.arange(len(mentions.keys) + 1)).tolist()
    for key, (start, stop) in zip(mentions.keys, pairwise(bounds), strict=True):
        if start < stop:
            yield key, order[start:stop]


def _as_defined(text: str, spans: Iterable[Span], definitions: Sequence[Definition]) -> Iterator[Use]:
    """Each mention takes the latest definition before it, or else the first."""
    latest = [*{each.long.casefold(): each.long for each in definitions}.items()][-MAX_ALTERNATIVES:]
    for span in spans:
        found = definitions[max(bisect_right(definitions, span[0], key=lambda each: each.short_span[0]) - 1, 0)]
        others = tuple(Alternative(long, 0.0, TEXT) for key, long in latest if key != found.long.casefold())
        yield Use(text[slice(*span)], span, found.long, found.score, TEXT, others)


def _as_ranked(text: str, span: Span, ranked: Sequence[Alternative]) -> Use:
    if ranked and ranked[0].score >= THRESHOLD:
        return Use(text[slice(*span)], span, *ranked[0], tuple(ranked[1:]))
    return Use(text[slice(*span)], span, None, ranked[0].score if ranked else 0.0, None, tuple(ranked))


def _likelier(stated: Use, chosen: Use, language: str | None) -> Use:
    if stated.long is None:
        return chosen
    differs = chosen.long is not None and not mean_the_same(stated.long, chosen.long, language)
    if differs and chosen.score > stated.score:
        return chosen
    known = [Alternative(chosen.long, chosen.score, chosen.source)] if chosen.long and chosen.source else []
    others = [each for each in (*known, *chosen.alternatives) if not mean_the_same(stated.long, each.long, language)]
    return replace(stated, alternatives=(*(each._replace(score=each.score * (1 - stated.score)) for each in others),))


def _left_out(text: str, defined: Iterable[list[Definition]], uses: Iterable[Use]) -> Iterator[Use]:
    """A definition's own short form is a use, even where the tokens cut it otherwise."""
    covered = np.zeros(len(text), np.bool_)
    for use in uses:
        covered[slice(*use.span)] = True
    for found in (found for definitions in defined for found in definitions):
        if not covered[slice(*found.short_span)].any():
            yield from _as_defined(text, [found.short_span], [found])
