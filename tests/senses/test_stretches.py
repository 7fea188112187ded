"""A short form that more documents use than are unpacked at once."""

import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.mining import mine

from abbrmine.senses import stretches

TOPICS = {
    "automated teller machine": "The bank paid cash for the card and its deposit",
    "asynchronous transfer mode": "The network switch routes cells over fibre",
}


@given(st.lists(st.integers(1, 3 * stretches.STRETCH_USES), min_size=1))
def test_runs_keep_every_bound_and_only_a_lone_short_form_overflows_one(sizes):
    bounds = [sum(sizes[:place]) for place in range(len(sizes) + 1)]
    runs = list(stretches.runs(bounds[:-1], bounds[-1]))
    assert [0, *(stop for run in runs for stop in run[1:])] == bounds
    assert all(len(run) == 2 or run[-1] - run[0] <= stretches.STRETCH_USES for run in runs)


def test_stretches_change_no_result(tmp_path, monkeypatch):
    texts = [f"{topic} with an {long} (ATM)." for long, topic in TOPICS.items() for _ in range(2)]
    texts += [f"{topic}, as ATM {number} and QXZ do." for topic in TOPICS.values() for number in range(6)]
    found = []
    for uses in (1000, 3):
        monkeypatch.setattr(stretches, "STRETCH_USES", uses)
        (folder := tmp_path / str(uses)).mkdir()
        shares = {entry["long"]: entry["share"] for entry in mine(folder, texts)}
        found.append((shares, pq.read_table(folder / "out/undefined.parquet").to_pylist()))
    assert found[0] == found[1]
    assert found[0][0] == pytest.approx(dict.fromkeys(TOPICS, 0.5))
    assert [row["short"] for row in found[0][1]] == ["QXZ"]
