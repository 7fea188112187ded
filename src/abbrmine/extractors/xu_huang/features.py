"""An acronym's expansion candidates (section 4.2) and their features (section 4.3.2).

The paper names families of features and gives examples; the members of each family here are ours.
"""

from functools import cache
from itertools import pairwise

import numpy as np

from abbrmine.compute.jit import Array, kernel
from abbrmine.extractors.xu_huang.acronyms import MAX_OFFSET, Acronym
from abbrmine.extractors.xu_huang.subsequences import common_lengths
from abbrmine.languages.prose import prose_data
from abbrmine.text.characters import base_letter

ACRONYM = ("acronym_length", "lower_case", "digits", "special_characters", "white_space")
EXPANSION = (
    *("expansion_length", "one_word", "capitalised_words", "first_word_capitalised", "first_word_small"),
    *(
        "last_word_small",
        "prepositions_and_conjunctions",
        "punctuation",
        "punctuation_at_an_end",
        "unbalanced_brackets",
    ),
)
RELATION = (
    *(
        "letters_on_initials",
        "all_letters_on_initials",
        "letters_in_order",
        "all_letters_in_order",
        "first_letters_match",
    ),
    *("last_word_has_last_letter", "words_without_initial", "words_without_letter", "no_longer_than_acronym"),
    *("contains_acronym", "first_word_spare", "previous_word_fits", "shortest_match_in_order"),
)
CONTEXT = (
    *(
        "offset",
        "on_the_left",
        "acronym_in_brackets_after",
        "acronym_opens_brackets_after",
        "expansion_in_brackets_after",
    ),
    *(
        "expansion_opens_brackets_after",
        "one_mark_between",
        "acronym_in_brackets",
        "match_beside_brackets",
        "acronym_seen_before",
    ),
)
FEATURES = (*ACRONYM, *EXPANSION, *RELATION, *CONTEXT)

_WORD, _CAPITALISED, _SMALL, _MARK, _OPENING, _CLOSING = range(6)
_COLUMNS = len(FEATURES)
_LOOK_BACK = 2  # words before a run that may fit it
_SHORTEST, _BESIDE = map(FEATURES.index, ("shortest_match_in_order", "acronym_in_brackets_after"))


@cache
def small_words() -> frozenset[str]:
    data = prose_data("en")
    return frozenset([*data["articles"], *data["prepositions"], *data["conjunctions"]])


def _kind(token: str) -> int:
    if not token[0].isalnum():
        return _OPENING if token in "([（" else _CLOSING if token in ")]）" else _MARK
    return (
        _SMALL
        if token.lower() in small_words() and not token.isupper()
        else _CAPITALISED
        if token[0].isupper()
        else _WORD
    )


def letters_of(acronym: str) -> list[int]:
    """Without a plural's s."""
    stem = acronym[:-1] if acronym.endswith("s") and acronym[-2].isupper() else acronym
    return [letter for letter in map(base_letter, stem) if letter]


def candidates(acronym: Acronym) -> tuple[Array, Array]:
    """Return the character span of every run of tokens within both limits, which are inclusive, and its features."""
    reach = MAX_OFFSET + acronym.max_length + 1
    low = max(0, acronym.first - reach)
    window = slice(low, acronym.last + reach + 1)
    tokens, spans = acronym.sentence.tokens[window], acronym.sentence.spans[window]
    text, words = acronym.text, [token[:60] for token in tokens]
    runs, features = _describe(
        np.array(letters_of(text)),
        np.fromiter(map(base_letter, " ".join(words) + " "), np.int64),
        np.cumsum([0, *(len(word) + 1 for word in words)]),
        np.array(list(map(_kind, words))),
        np.array([word == text for word in words]),
        np.array([acronym.first - low, acronym.last - low, acronym.max_length]),
    )
    shares = [sum(map(test, text)) / len(text) for test in (str.islower, str.isdigit, lambda each: not each.isalnum())]
    features[:, : len(ACRONYM)] = len(text) / 10, *shares, " " in text
    features[:, -1] = acronym.seen_before
    bounds = np.array(spans)
    return np.column_stack([bounds[runs[:, 0], 0], bounds[runs[:, 1], 1]]), features


def _describe_plainly(
    short: Array, letters: Array, offsets: Array, kinds: Array, repeats: Array, place: Array
) -> tuple[Array, Array]:
    """`_describe` for all runs at once."""
    own_first, own_last, max_length = place
    first, extra = np.divmod(np.arange(len(kinds) * max_length), max_length)
    last = first + extra
    left = last < own_first
    offset = np.where(left, own_first - last - 1, first - own_last - 1)
    kept = (last < len(kinds)) & (offset >= 0) & (offset <= MAX_OFFSET)
    first, last, left, offset = first[kept], last[kept], left[kept], offset[kept]
    length, size = last - first + 1, len(short)
    inside = np.arange(max_length)[:, None] < length  # a row for each word of a run, and a column for each run
    members = np.minimum(first + np.arange(max_length)[:, None], last)

    def total(values: Array, divisor: Array | int) -> Array:
        """The kernel rounds after each word."""
        sums = np.zeros(len(first), np.float32)
        for step in (values[members] & inside) / divisor:
            sums += step
        return sums

    words = [letters[start:stop].tolist() for start, stop in pairwise(offsets.tolist())]
    on_initials, anywhere = common_lengths(short.tolist(), words, max_length + _LOOK_BACK)
    initials, in_order = on_initials[first, last + 1], anywhere[first, last + 1]
    heads = [next((word[: at + 1] for at, letter in enumerate(word) if letter > ord("9")), word) for word in words]
    opens = np.array([int(short[0]) in head for head in heads])[first]
    spare = (on_initials[first + 1, last + 1] == initials) & (anywhere[first + 1, last + 1] == in_order)
    shortest = opens & (in_order == size) & ~spare
    content, earlier = kinds <= _CAPITALISED, np.maximum(first - np.arange(1, _LOOK_BACK + 1)[:, None], 0)
    fits = (content & (letters[offsets[:-1]] == short[0]))[earlier] & (on_initials[earlier, last + 1] > initials)
    depths = np.cumsum(((kinds == _OPENING).astype(np.int64) - (kinds == _CLOSING))[members] * inside, axis=0)
    padded = np.append(kinds, _WORD)  # at both ends, since -1 is the last
    before, after, following = padded[own_first - 1], padded[own_last + 1], padded[last + 1]
    between = np.where(offset == 1, np.where(left, before, after), _WORD)
    beside = {
        "acronym_in_brackets_after": (between == _OPENING) & left & (after == _CLOSING),
        "acronym_opens_brackets_after": (between == _OPENING) & left & (after == _MARK),
        "expansion_in_brackets_after": (between == _OPENING) & ~left & (following == _CLOSING),
        "expansion_opens_brackets_after": (between == _OPENING) & ~left & (following == _MARK),
    }
    columns = beside | {
        "expansion_length": length / 10,
        "one_word": length == 1,
        "capitalised_words": total(kinds == _CAPITALISED, length),
        "first_word_capitalised": kinds[first] == _CAPITALISED,
        "first_word_small": kinds[first] == _SMALL,
        "last_word_small": kinds[last] == _SMALL,
        "prepositions_and_conjunctions": total(kinds == _SMALL, 3),
        "punctuation": total(kinds >= _MARK, 3),
        "punctuation_at_an_end": np.maximum(kinds[first], kinds[last]) >= _MARK,
        "unbalanced_brackets": (depths < 0).any(axis=0) | (depths[-1] != 0),
        "letters_on_initials": initials / size,
        "all_letters_on_initials": initials == size,
        "letters_in_order": in_order / size,
        "all_letters_in_order": in_order == size,
        "first_letters_match": opens,
        "last_word_has_last_letter": np.array([int(short[-1]) in word for word in words])[last],
        "words_without_initial": total(content & (on_initials.diagonal(1) == 0), 3),
        "words_without_letter": total(content & (anywhere.diagonal(1) == 0), 3),
        "no_longer_than_acronym": offsets[last + 1] - offsets[first] <= size + 2,
        "contains_acronym": repeats[members].any(axis=0),
        "first_word_spare": spare,
        "previous_word_fits": fits.any(axis=0),
        "shortest_match_in_order": shortest,
        "offset": offset / MAX_OFFSET,
        "on_the_left": left,
        "one_mark_between": between == _MARK,
        "acronym_in_brackets": before == _OPENING and after == _CLOSING,
        "match_beside_brackets": shortest & np.any(list(beside.values()), axis=0),
    }
    features = np.zeros((len(first), _COLUMNS), np.float32)
    for name, values in columns.items():
        features[:, FEATURES.index(name)] = values
    return np.column_stack([first, last]), features


@kernel(plain=_describe_plainly)
def _describe(
    short: Array, letters: Array, offsets: Array, kinds: Array, repeats: Array, place: Array
) -> tuple[Array, Array]:
    own_first, own_last, max_length = place[0], place[1], place[2]
    runs = np.zeros((2 * (MAX_OFFSET + 1) * max_length, 2), np.int64)
    features = np.zeros((len(runs), _COLUMNS), np.float32)
    size = 0
    for first in range(len(kinds)):
        for last in range(first, min(first + max_length, len(kinds))):
            left = last < own_first
            offset = own_first - last - 1 if left else first - own_last - 1
            if 0 <= offset <= MAX_OFFSET:
                runs[size, 0], runs[size, 1] = first, last
                row = features[size, len(ACRONYM) :]
                _expansion(row, kinds[first : last + 1])
                _relation(row[len(EXPANSION) :], short, letters, offsets, kinds, repeats, first, last)
                _context(row[len(EXPANSION) + len(RELATION) :], kinds, own_first, own_last, last, offset, left)
                features[size, _COLUMNS - 2] = features[size, _SHORTEST] * features[size, _BESIDE : _BESIDE + 4].max()
                size += 1
    return runs[:size], features[:size]


@kernel
def _expansion(row: Array, kinds: Array) -> None:
    depth = 0
    for kind in kinds:
        row[2] += (kind == _CAPITALISED) / len(kinds)
        row[6] += (kind == _SMALL) / 3
        row[7] += (kind >= _MARK) / 3
        depth += (kind == _OPENING) - (kind == _CLOSING)
        row[9] = max(row[9], depth < 0)
    row[0], row[1], row[3] = len(kinds) / 10, len(kinds) == 1, kinds[0] == _CAPITALISED
    row[4], row[5] = kinds[0] == _SMALL, kinds[-1] == _SMALL
    row[8], row[9] = max(kinds[0], kinds[-1]) >= _MARK, max(row[9], depth != 0)


@kernel
def _common(short: Array, letters: Array, initials_only: bool) -> int:
    """The length of the longest common subsequence."""
    lengths = np.zeros(len(short) + 1, np.int64)
    for at in range(len(letters)):
        if letters[at] and not (initials_only and at and letters[at - 1]):
            diagonal = 0
            for taken in range(1, len(lengths)):
                longest = diagonal + 1 if short[taken - 1] == letters[at] else max(lengths[taken], lengths[taken - 1])
                diagonal, lengths[taken] = lengths[taken], longest
    return int(lengths[-1])


@kernel
def _relation(
    row: Array, short: Array, letters: Array, offsets: Array, kinds: Array, repeats: Array, first: int, last: int
) -> None:
    text, size = letters[offsets[first] : offsets[last + 1]], len(short)
    initials, in_order = _common(short, text, True), _common(short, text, False)
    row[0], row[1], row[2], row[3] = initials / size, initials == size, in_order / size, in_order == size
    opens = False
    for at in range(offsets[first], offsets[first + 1]):  # a locant, as in 5-hydroxy, is no first letter
        opens |= letters[at] == short[0]
        if letters[at] > ord("9"):
            break
    row[4], row[5] = opens, _common(short[-1:], letters[offsets[last] : offsets[last + 1]], False)
    for word in range(first, last + 1):
        spelling = letters[offsets[word] : offsets[word + 1]]
        if kinds[word] <= _CAPITALISED:
            row[6] += (_common(short, spelling, True) == 0) / 3
            row[7] += (_common(short, spelling, False) == 0) / 3
        row[9] = max(row[9], repeats[word])
    row[8] = len(text) <= size + 2
    rest = letters[offsets[first + 1] : offsets[last + 1]]
    row[10] = _common(short, rest, True) == initials and _common(short, rest, False) == in_order
    for before in range(max(first - _LOOK_BACK, 0), first):
        wider = letters[offsets[before] : offsets[last + 1]]
        row[11] = max(
            row[11], kinds[before] <= _CAPITALISED and wider[0] == short[0] and _common(short, wider, True) > initials
        )
    row[12] = opens and in_order == size and not row[10]


@kernel
def _context(row: Array, kinds: Array, own_first: int, own_last: int, last: int, offset: int, left: bool) -> None:
    before = kinds[own_first - 1] if own_first else _WORD
    after = kinds[own_last + 1] if own_last + 1 < len(kinds) else _WORD
    following = kinds[last + 1] if last + 1 < len(kinds) else _WORD
    row[0], row[1], row[7] = offset / MAX_OFFSET, left, before == _OPENING and after == _CLOSING
    if offset == 1:
        opens = (before if left else after) == _OPENING
        row[2], row[3] = left and opens and after == _CLOSING, left and opens and after == _MARK
        row[4], row[5] = not left and opens and following == _CLOSING, not left and opens and following == _MARK
        row[6] = (before if left else after) == _MARK
