"""Ranking the meanings of one text's undefined mentions, by what stands around them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from abbrmine.compute.jit import Array
from abbrmine.senses.choice import reordered
from abbrmine.senses.contexts import WIDE_REACH, Content, spread
from abbrmine.senses.encoder import Encoder
from abbrmine.senses.inventory import Meanings, rank_meanings
from abbrmine.senses.mentions import Mentions
from abbrmine.senses.sequences import Sequences
from abbrmine.senses.use import Alternative
from abbrmine.text.blocks import Block

_SPELLED_REACH, _SPELLED_ODDS = 300, 2.0  # terms from a mention within which a long form counts; for each of two terms
_PASSAGE = 60  # tokens on either side of a mention, for an encoder


class Question(NamedTuple):
    """One short form's mentions, and the meanings that each source offers."""

    rows: Array
    offers: list[tuple[str, Meanings]]


def rank_mentions(
    block: Block, mentions: Mentions, questions: Sequence[Question], encoder: Encoder | None
) -> Iterator[tuple[int, list[Alternative]]]:
    """Yield each mention's row and its meanings. Its paragraph counts as much as all the form's contexts together."""
    content, sizes = Content(block), np.array([len(each.rows) for each in questions])
    rows, starts = np.concatenate([each.rows for each in questions]), np.cumsum([0, *sizes])
    first, stop, groups = mentions.first[rows], mentions.stop[rows], np.repeat(np.arange(len(sizes)), sizes)
    some = spread(np.arange(len(rows)) - starts[groups], sizes[groups])
    whole = near = content.around(first[some], stop[some], block.ends, groups[some], len(sizes), WIDE_REACH)
    if sizes.max() > 1:
        near = content.around(first, stop, _paragraph_ends(block), np.arange(len(rows)), len(rows))
    spelled = _long_forms(content, questions)
    for group, (own, offers) in enumerate(questions):
        places, judged = content.places(mentions.first[own]), []
        for source, meanings in offers:
            odds = meanings.odds(whole.between(group, group + 1))
            if len(own) > 1:
                odds = (odds + meanings.odds(near.between(starts[group], starts[group + 1]))) / 2
            for column, phrase in enumerate(meanings.phrases):
                if phrase in spelled:
                    odds[:, column] += _SPELLED_ODDS * min(len(phrase), 2) * _are_near(places, spelled[phrase])
            if encoder and len(meanings.longs) > 1:
                passages = [_passage(block, token) for token in mentions.first[own].tolist()]
                odds = reordered(odds, meanings.documents, encoder.odds(passages, meanings.examples))
            judged.append((source, meanings, odds))
        yield from zip(own.tolist(), rank_meanings(len(own), judged), strict=True)


def _long_forms(content: Content, questions: Sequence[Question]) -> dict[tuple[int, ...], list[int]]:
    """Where the text spells out any of the offered meanings."""
    spelled = defaultdict(list)
    phrases = {phrase for each in questions for _, meanings in each.offers for phrase in meanings.phrases}
    for place, phrase in Sequences(phrases).find(content.terms):
        spelled[phrase].append(place)
    return spelled


def _paragraph_ends(block: Block) -> Array:
    opens = np.array([token.count("\n") > 1 for token in block.types], np.bool_)[block.tokens]
    return np.append(np.flatnonzero(opens), len(opens))


def _are_near(places: Array, others: list[int]) -> Array:
    low, high = (np.searchsorted(others, places + step) for step in (-_SPELLED_REACH, _SPELLED_REACH))
    return np.asarray(low < high)


def _passage(block: Block, token: int) -> str:
    return "".join(block.types[each] for each in block.tokens[max(token - _PASSAGE, 0) : token + _PASSAGE].tolist())
