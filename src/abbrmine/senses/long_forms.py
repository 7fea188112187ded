"""Which of a short form's meanings a document spells out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from abbrmine.compute.jit import Array
from abbrmine.senses.choice import SURE_ENTRY
from abbrmine.senses.contexts import Content
from abbrmine.senses.sequences import Sequences
from abbrmine.senses.shapes import reads_as_word
from abbrmine.senses.terms import phrase_words, stem_hash, term_of
from abbrmine.text.forms import family

_FAR = 1 << 30
_SEVERAL = 0  # short forms have this long form; no stem's hash is 0


class LongForms:
    """Long forms are matched by their terms, so that endings and small words may differ."""

    def __init__(self, shorts: Sequence[str], variants: Sequence[Sequence[str]], scores: Sequence[float]) -> None:
        self._scores = scores
        self._meanings: defaultdict[tuple[int, ...], dict[str, int]] = defaultdict(dict)
        # One term would match too much: any mountain for "all-mountain". Its words must stand around it as they are.
        self._literal: defaultdict[int, set[tuple[int, tuple[str, ...]]]] = defaultdict(set)
        for number, (short, spellings) in enumerate(zip(shorts, variants, strict=True)):
            for words in map(phrase_words, spellings):
                each_term = list(map(term_of, words))
                self._meanings[terms := tuple(filter(None, each_term))].setdefault(family(short), number)
                if len(terms) == 1:
                    self._literal[number].add((each_term.index(terms[0]), tuple(map(str.casefold, words))))
        self._sequences = Sequences(self._meanings)
        owners = [list(self._meanings[terms]) for terms in self._sequences.known]
        self._owners = np.array([stem_hash(keys[0]) if len(keys) == 1 else _SEVERAL for keys in owners], np.int64)

    def spelled_out(
        self, content: Content, ends: Array, places: dict[tuple[str, int], Array]
    ) -> dict[tuple[str, int], int]:
        """`places` has those of each (key, document) among the terms. The long form nearest to one of them wins."""
        best: dict[tuple[str, int], tuple[int, int, int]] = {}
        for document, start, terms in self._in_documents(content, ends, places):
            for key, meaning in self._meanings[terms].items():
                if (own := places.get((key, document))) is not None:
                    after = int(own.searchsorted(start))
                    behind = start - own[after - 1] - 1 if after else _FAR
                    ahead = own[after] - start - len(terms) if after < len(own) else _FAR
                    claim = max(min(behind, ahead), 0), -len(terms), meaning
                    if self._is_spelled(content, start, meaning, len(terms), key, is_beside=not claim[0]):
                        best[key, document] = min(best.get((key, document), claim), claim)
        return {use: meaning for use, (_, _, meaning) in best.items()}

    def _is_spelled(self, content: Content, start: int, meaning: int, size: int, key: str, *, is_beside: bool) -> bool:
        """A letter or a word is in most documents for other reasons, and a doubtful entry may be an everyday phrase."""
        if not is_beside and (reads_as_word(key) or self._scores[meaning] < SURE_ENTRY):
            return False
        return size > 1 or any(content.reads(start, *each) for each in self._literal[meaning])

    def _in_documents(
        self, content: Content, ends: Array, uses: Iterable[tuple[str, int]]
    ) -> Iterator[tuple[int, int, tuple[int, ...]]]:
        """Each long form's document, start and terms, but for most of those whose document lacks the short form."""
        starts, numbers = self._sequences.places(content.terms)
        documents, owners = np.searchsorted(content.places(ends), starts, "right"), self._owners[numbers]
        used = [document << 32 | stem_hash(key) for key, document in uses]
        kept = (owners == _SEVERAL) | np.isin(documents << 32 | owners, used)
        terms = map(self._sequences.known.__getitem__, numbers[kept].tolist())
        return zip(documents[kept].tolist(), starts[kept].tolist(), terms, strict=True)
