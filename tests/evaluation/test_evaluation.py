import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from abbrmine.errors import InputError
from abbrmine.evaluation import significance
from abbrmine.evaluation.curves import area, curve, rank, summed_precision
from abbrmine.evaluation.judging import read_verdicts, recall_levels
from abbrmine.evaluation.significance import interval, p_value


def ranking(scores, labels, shorts=None):
    return rank(
        np.array(scores, float), np.array(labels), np.arange(len(scores)) if shorts is None else np.array(shorts)
    )


@pytest.mark.parametrize(
    ("scores", "labels", "targets", "expected"),
    [
        ([3, 2, 1], [1, 0, 1], 4, (1 + 2 / 3) / 4),  # two gold pairs were never proposed
        ([1, 1, 1, 1], [1, 1, 0, 0], 2, 0.5),  # a tie is one step, whatever its order
        ([1, 2, 2, 3], [1, 0, 1, 0], 2, (1 / 3 + 2 / 4) / 2),
        ([2, 1], [1, 1], 2, 1),
        ([], [], 3, 0),
    ],
)
def test_worked_areas(scores, labels, targets, expected):
    assert area(ranking(scores, labels), targets) == pytest.approx(expected)


judged = st.lists(st.tuples(st.integers(0, 5), st.booleans(), st.integers(0, 3)), min_size=1, max_size=30)


@given(judged)
def test_the_area_is_the_mean_precision_at_each_gold_pair(pairs):
    precisions = [
        np.mean([label for score, label, _ in pairs if score >= cutoff]) for cutoff, right, _ in pairs if right
    ]
    ranked = ranking(*zip(*pairs, strict=True))
    recall, precision = curve(ranked, 40)
    assert area(ranked, 40) == pytest.approx(sum(precisions) / 40)
    assert np.diff(recall, prepend=0) @ precision == pytest.approx(sum(precisions) / 40)


@given(judged, st.lists(st.integers(0, 3), min_size=4, max_size=4))
def test_resampling_equals_repeating_a_short_forms_pairs(pairs, copies):
    repeated = [pair for pair in pairs for _ in range(copies[pair[2]])]
    expected = area(ranking(*zip(*repeated, strict=True)), 1) if repeated else 0
    assert summed_precision(*ranking(*zip(*pairs, strict=True)), np.array(copies)) == pytest.approx(expected)


def noisy(shorts, skill, seed=0):
    labels = np.tile([1, 0], shorts)
    return ranking(
        skill * labels + np.random.default_rng(seed).normal(size=2 * shorts), labels, np.arange(2 * shorts) // 2
    )


def test_intervals_hold_the_area_and_narrow_with_more_gold():
    widths = []
    for shorts in (30, 3000):
        low, high = interval(noisy(shorts, 1), np.full(shorts, 2), samples=200, seed=0)
        assert low < area(noisy(shorts, 1), 2 * shorts) < high
        widths.append(high - low)
    assert widths[0] > 5 * widths[1]


def test_the_permutation_test_is_one_sided_and_blind_to_scale():
    good, poor = noisy(200, 2), noisy(200, 0.3, seed=1)
    options = {"shorts": 200, "samples": 199, "seed": 0}
    assert p_value(good, poor, **options) == 1 / 200
    assert p_value(poor, good, **options) == 1
    assert p_value(good._replace(scores=good.scores * 100 + 7), good, **options) == 1


def test_equally_good_systems_are_seldom_called_different():
    values = [
        p_value(noisy(50, 1, seed), noisy(50, 1, seed + 500), shorts=50, samples=99, seed=0) for seed in range(200)
    ]
    assert 0.01 <= np.mean(np.array(values) <= 0.05) <= 0.1


def test_the_sample_is_stratified_by_recall():
    labels = [True, False, True, False, False, False, True, True, False]
    columns = {"system": ["alignment"] * 9, "short": list("ABCDEFGHI"), "long": ["x"] * 9, "label": labels}
    table = pa.table(columns | {"score": np.arange(9.0, 0, -1)})
    first, second = recall_levels(table, systems=["alignment"], levels=2, pairs_per_level=2)
    assert (first.hits, first.pseudo_precision, [pair[1] for pair in first.sample]) == (2, 2 / 3, ["B"])
    assert (second.hits, second.pseudo_precision, len(second.sample)) == (4, 0.5, 2)
    assert {pair[1] for pair in second.sample} < set("DEF")


def test_verdicts(tmp_path):
    sheet = tmp_path / "sheet.csv"
    sheet.write_text("ID;Verdict\npa;Correct\npb;FALSE\npc;\n")
    assert read_verdicts(sheet) == {"pa": True, "pb": False}
    for row, message in (
        ("pd;maybe", "line 2: 'maybe' is no verdict"),
        ("pa;yes\npa;no", "line 3: pa is judged both ways"),
    ):
        sheet.write_text(f"id;verdict\n{row}")
        with pytest.raises(InputError, match=message):
            read_verdicts(sheet)


def test_resampling_depends_on_neither_threads_nor_batches(monkeypatch):
    generator = np.random.default_rng(0)
    one, other = (rank(generator.random(200), generator.random(200) < 0.3, np.arange(200) // 4) for _ in range(2))

    def measure(threads):
        options = {"samples": 100, "seed": 0, "threads": threads}
        return significance.interval(one, np.full(50, 4), **options), significance.p_value(
            one, other, shorts=50, **options
        )

    whole = measure(1)
    monkeypatch.setattr(significance, "_BATCH_NUMBERS", 300)
    assert measure(3) == whole
