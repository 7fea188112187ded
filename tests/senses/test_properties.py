"""The matchers and the sparse arithmetic, against plain versions."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from abbrmine.senses.choice import probabilities, reordered
from abbrmine.senses.contexts import Rows
from abbrmine.senses.profiles import Profiles
from abbrmine.senses.sequences import Sequences

TERMS = [1, 2, 3, 2**31, 2**32 - 1]
term_lists = st.lists(st.lists(st.sampled_from(TERMS), max_size=6), min_size=1, max_size=5)


def dense(rows):
    table = np.zeros((rows.size, len(TERMS)))
    table[rows.row, np.searchsorted(TERMS, rows.term)] = rows.weight
    return table


def counted(lists):
    return np.array([[terms.count(term) for term in TERMS] for terms in lists], float)


@given(term_lists, st.lists(st.sampled_from(TERMS), max_size=30))
def test_every_known_sequence_is_found_in_order(known, values):
    known = set(map(tuple, known))
    expected = [
        (start, tuple(values[start:stop]))
        for start in range(len(values))
        for stop in range(start + 1, len(values) + 1)
        if tuple(values[start:stop]) in known
    ]
    assert list(Sequences(known).find(np.array(values, np.uint32))) == expected


@given(term_lists, term_lists)
def test_matches_are_products(contexts, profiles):
    matches = Profiles(Rows.of_terms(profiles)).matches(Rows.of_terms(contexts))
    assert matches == pytest.approx(counted(contexts) @ counted(profiles).T)


@given(term_lists, st.integers(1, 4))
def test_rows_keep_their_heaviest_terms(lists, limit):
    kept, whole = dense(Rows.of_terms(lists).heaviest(limit)), counted(lists)
    assert ((kept == whole) | (kept == 0)).all()
    assert kept.sum(axis=1) == pytest.approx(np.sort(whole)[:, -limit:].sum(axis=1))
    assert (np.count_nonzero(kept, axis=1) <= limit).all()


@given(term_lists, st.data())
def test_rows_are_added_up_by_group(lists, data):
    groups = np.array(data.draw(st.lists(st.integers(-1, 2), min_size=len(lists), max_size=len(lists))))
    expected = [counted(lists)[groups == group].sum(axis=0) for group in range(3)]
    assert dense(Rows.of_terms(lists).grouped(groups, 3)) == pytest.approx(np.array(expected))


@given(st.lists(st.tuples(st.floats(-9, 9), st.floats(-9, 9), st.integers(1, 999)), min_size=1, max_size=5))
def test_an_encoder_leaves_the_chance_of_no_meaning_as_it_was(meanings):
    odds, more, documents = np.array(meanings).T
    before = probabilities(odds[None], documents, 3)
    after = probabilities(reordered(odds[None], documents, more[None]), documents, 3)
    assert after.sum() == pytest.approx(before.sum())
    assert before.sum() < 1
