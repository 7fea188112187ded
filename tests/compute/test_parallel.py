"""The maps that use several cores."""

import os
import signal
import time

import numpy as np
import psutil
import pytest

from abbrmine.compute.parallel import process_map, stopping_workers, thread_map
from abbrmine.errors import InputError

both_maps = pytest.mark.parametrize("parallel_map", [thread_map, process_map])


@both_maps
def test_results_keep_their_order_when_a_later_item_finishes_first(parallel_map, tmp_path):
    def work(item):
        (tmp_path / str(item)).touch()
        deadline = time.monotonic() + 60
        while item == 0 and not (tmp_path / "2").exists():
            assert time.monotonic() < deadline
            time.sleep(0.01)
        return item

    assert list(parallel_map(work, range(20), 2)) == list(range(20))


@both_maps
def test_workers_do_not_run_far_ahead(parallel_map, tmp_path):
    for taken, _ in enumerate(parallel_map(lambda item: (tmp_path / str(item)).touch(), range(200), 2)):
        assert len(list(tmp_path.iterdir())) <= taken + 4


def test_an_error_reaches_the_caller_and_ends_the_workers():
    workers = set(process_map(lambda _: os.getpid(), range(20), 2))
    with pytest.raises(ZeroDivisionError):
        list(process_map(lambda item: 1 / (item - 5), range(20), 2))
    assert not any(map(psutil.pid_exists, workers))


def test_a_killed_worker_is_an_error_and_the_next_map_works():
    with pytest.raises(InputError, match="a worker was killed"):
        list(process_map(lambda item: item == 3 and os.kill(os.getpid(), signal.SIGKILL), range(8), 2))
    assert list(process_map(abs, [-1, -2], 2)) == [1, 2]


@pytest.mark.parametrize(("items", "workers"), [(1, 16), (5, 1)])
def test_no_worker_starts_for_nothing(items, workers):
    assert set(process_map(lambda _: os.getpid(), range(items), workers)) == {os.getpid()}


def test_workers_get_a_closures_arrays_and_end_with_their_block():
    numbers = np.arange(1000).reshape(10, 100)
    with stopping_workers():
        found = list(process_map(lambda row: (numbers[row], numbers.flags.writeable, os.getpid()), range(10), 2))
    rows, writable, workers = zip(*found, strict=True)
    assert np.array_equal(rows, numbers)
    assert all(writable)
    assert not any(map(psutil.pid_exists, workers))


def test_a_worker_that_grows_is_kept(recwarn):
    def grow(item):
        np.kept = np.ones(50_000_000 if item > 1 else 1)
        time.sleep(0.6)  # loky looks at a worker's memory once a second
        return os.getpid()

    with stopping_workers():
        assert len(set(process_map(grow, range(10), 2))) == 2
    assert not recwarn.list
