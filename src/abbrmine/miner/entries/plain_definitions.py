"""A second opinion on doubtful entries, from their own sentences alone.

The confidence weighs a pair against the whole corpus, and so doubts one definition among a thousand uses. What a
sentence plainly defines is an entry however many other documents there are.
"""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from abbrmine.compute.parallel import process_map
from abbrmine.extractors.neural.extract import extended
from abbrmine.extractors.neural.network import shipped_network
from abbrmine.languages.prose import known_language, small_words
from abbrmine.miner.entries.evidence import find_evidence
from abbrmine.senses.shapes import reads_as_word
from abbrmine.storage.files import StrPath
from abbrmine.text.keys import long_key, short_key
from abbrmine.text.spelling import by_capitals, by_initials, opens_aside

PLAIN_SCORE = 0.85  # the most that this gives, so that what the corpus bears out comes first
_BEYOND_DOUBT = 0.9  # a score of the extractor's that suffices for a short form in capitals
_MIN_MARKED = 3  # letters; any definition suffices where the long form's capitals are just these
_USUAL_ODDS = 2  # the extractor's, on a pair that it defines; it adds to the confidence what it has beyond them
_UNLIKELY = 0.4  # a confidence below this doubts the letters too, not just the counts
_NAME = regex.compile(r"\p{Lu}\p{Ll}{3,}")
_CODE = regex.compile(r"\w[._]\w\w|[*|<>]|/\w+/")
_BATCH = 2000


def with_plain_definitions(
    entries: pa.Table, documents: Sequence[StrPath], language: str | None, threads: int
) -> pa.Table:
    scores = entries["score"].to_numpy().copy()
    rows = np.flatnonzero(entries["may_be_plain"].to_numpy() & (scores < PLAIN_SCORE))
    doubtful = entries.take(rows)
    evidence = find_evidence(
        pc.list_slice(doubtful["places"], 0, 1).combine_chunks(), documents, language, threads=threads
    )
    columns = (
        doubtful["short"],
        doubtful["long"],
        doubtful["score"],
        pc.struct_field(pc.list_flatten(evidence), "sentence"),
    )
    cases = list(zip(*(column.to_pylist() for column in columns), strict=True))
    batches = [cases[start : start + _BATCH] for start in range(0, len(cases), _BATCH)]
    judged = process_map(lambda batch: [_judged(language, *case) for case in batch], batches, threads)
    scores[rows] = [score for batch in judged for score in batch]
    return entries.set_column(entries.column_names.index("score"), "score", [scores])


def _judged(language: str | None, short: str, long: str, score: float, sentence: str) -> float:
    if (short.lower() in small_words(language) and not short.isupper()) or _CODE.search(long):
        return score
    if " " not in long and (reads_as_word(short) or _NAME.fullmatch(short)):  # "substitution (so x)", a city's old name
        return score
    is_marked = len(short) >= _MIN_MARKED and by_capitals(short, long)
    if score < _UNLIKELY and not (is_marked or by_initials(short, long)):
        return score
    found = extended(sentence, known_language(language), shipped_network())
    found, pair = [each for each in found if not opens_aside(sentence, each.short_span)], (short, long_key(long))
    stated = max((each.score for each in found if (short_key(each.short), long_key(each.long)) == pair), default=0)
    is_sure = stated >= _BEYOND_DOUBT or (stated > 0 and is_marked)
    if is_sure and sum(map(str.isupper, short)) > 1 and (" " in long or not long.isascii()):
        return PLAIN_SCORE
    right, wrong = score * stated, (1 - score) * (1 - stated) * _USUAL_ODDS
    joint = min(right / max(right + wrong, 1e-9), PLAIN_SCORE)
    return max(score, joint) if short.lower() != short or score > 0.5 else score
