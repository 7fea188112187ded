"""What lets tables outgrow one process, one array and the limit on open files."""

import resource

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from abbrmine.storage import partitions
from abbrmine.storage.arrays import map_arrays, write_arrays
from abbrmine.storage.tables import take_from

ARRAYS = {"odd": np.arange(3, dtype=np.int8), "wide": np.arange(6.0).reshape(2, 3), "none": np.empty(0), "flag": True}


@pytest.mark.parametrize("write", [write_arrays, lambda path, arrays: np.savez(path, **arrays)], ids=["ours", "savez"])
def test_mapped_arrays_are_those_written_and_changes_stay_private(tmp_path, write):
    write(path := tmp_path / "a.npz", ARRAYS)
    map_arrays(path)["wide"][:] = 9
    for read in (map_arrays(path), np.load(path)):
        np.testing.assert_equal(dict(read), ARRAYS)
        assert read["wide"].flags.aligned


def test_our_arrays_are_not_copied(tmp_path):
    write_arrays(tmp_path / "a.npz", ARRAYS)
    assert not any(array.flags.owndata for array in map_arrays(tmp_path / "a.npz").values())


@given(st.lists(st.lists(st.text("ab")), min_size=1).filter(any), st.data())
def test_taking_from_pieces_is_taking_from_the_whole(pieces, data):
    whole = [each for piece in pieces for each in piece]
    rows = data.draw(st.lists(st.integers(0, len(whole) - 1)))
    taken = take_from([pa.array(piece, pa.string()) for piece in pieces], np.array(rows, np.int64))
    assert taken.to_pylist() == [whole[row] for row in rows]


def test_a_merge_has_more_partitions_than_macos_lets_it_open(tmp_path, monkeypatch):
    monkeypatch.setattr(partitions, "PARTITION_ROWS", 10)
    table, limits = pa.table({"key": list(map(str, range(8000)))}), resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, limits[1]))
    try:
        parts = list(partitions.partitions([table, table], by=["key"], rows=len(table), folder=tmp_path))
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert len(parts) > 700
    assert sum(len(part["key"].unique()) for part in parts) * 2 == sum(map(len, parts)) == 2 * len(table)
