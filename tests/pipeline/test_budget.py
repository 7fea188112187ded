"""The jobs' resources, and the check before a run."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from abbrmine.errors import InputError
from abbrmine.pairs.epochs import epochs_for
from abbrmine.pipeline import machine, preflight
from abbrmine.pipeline.budget import Budget, Job
from abbrmine.pipeline.corpora import find_corpora
from abbrmine.pipeline.costs import peak_mb
from abbrmine.pipeline.fits import exponent, measurements, value_at
from abbrmine.pipeline.settings import load_settings

SIZES = [0.25, 1, 4, 16]
PLENTY = 10**9


def budget(total_mb, config=None, *, on_cluster=False, **changes):
    settings = load_settings(config or {})
    english = replace(find_corpora(settings)["en"], **changes)
    return Budget(settings, lambda _: english, total_mb, 16, on_cluster)


def job(name, **wildcards):
    rule, _, pairs = name.partition(".")
    return Job(rule, {"corpus": "en", **wildcards} | ({"pairs": pairs} if pairs else {}))


def every_job():
    return list(map(job, measurements()))


@given(st.floats(0, 500), st.floats(1, 500), st.floats(0.1, 1))
def test_a_fit_recovers_a_power_law(base, factor, power):
    values = [base + factor * size**power for size in SIZES]
    assert exponent(SIZES, values) == pytest.approx(power)
    assert value_at(200, SIZES, values, power) == pytest.approx(base + factor * 200**power)


def test_a_fit_joins_its_measurements_and_never_falls_past_them():
    assert [value_at(size, SIZES, [5, 9, 3, 2], 0) for size in (0, 1, 2, 99)] == [5, 9, 7, 2]


@pytest.mark.parametrize(
    ("membership", "limits", "expected"),
    [
        ("0::/a/b\n", {"a/b/memory.max": "max", "a/memory.max": "700000000"}, 700),
        ("0::/hidden/from/the/container\n", {"memory.max": "300000000\n"}, 300),
        ("5:cpu:/x\n4:memory:/job\n0::/\n", {"memory/job/memory.limit_in_bytes": "500000000"}, 500),
        ("4:memory:/\n", {"memory/memory.limit_in_bytes": str(2**63)}, None),
    ],
)
def test_a_cgroups_limit_is_the_machines_memory(tmp_path, membership, limits, expected):
    for name, text in {"own": membership, **limits}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    whole = machine.memory_mb(tmp_path / "no cgroups", tmp_path)
    assert machine.memory_mb(tmp_path / "own", tmp_path) == (expected or whole)


def test_english_fits_a_machine_of_16_gigabytes():
    small = budget(14_400)
    preflight.check_run(every_job(), small, disk_mb=PLENTY)
    assert all(peak_mb(small.cost(each), small.threads(each, 16)) <= 14_400 for each in every_job())


@pytest.mark.parametrize("name", ["parse_dump", "tokenise", "find_sightings", "count_shard.proposals", "find_uses"])
def test_sixteen_english_shards_fit_32_gigabytes_together(name):
    assert 16 * budget(28_800).memory_mb(job(name, shard="0"), 1) <= 28_800


def test_a_job_with_workers_gets_as_many_as_fit():
    merge = job("merge_sightings")
    few, many = (budget(total).threads(merge, 16) for total in (5000, None))
    assert 1 <= few < many == 16
    assert budget(5000).memory_mb(merge, few) <= 5000 < budget(None).memory_mb(merge, few + 1)


def test_a_cluster_adds_snakemakes_memory_and_a_retry_adds_half():
    plan = job("plan_dump")
    local, remote = (budget(None, on_cluster=each).memory_mb(plan, 1) for each in (False, True))
    assert remote > local + 220
    assert budget(None).memory_mb(plan, 1, attempt=2) == pytest.approx(1.5 * local, abs=1)


def test_the_setting_that_a_refusal_names_lifts_it():
    with pytest.raises(InputError, match=r"train_lsa for en needs about .* has 2.0 GB. Lower vocabulary.max_words"):
        preflight.check_run([job("train_lsa")], budget(2000), disk_mb=PLENTY)
    preflight.check_run([job("train_lsa")], budget(2000, {"vocabulary": {"max_words": 200_000}}), disk_mb=PLENTY)


def test_no_setting_is_named_where_none_would_do():
    assert all("No setting lowers" in preflight.memory_shortage([each], budget(10)) for each in every_job())


def test_the_disk_must_hold_the_downloads_and_all_results(monkeypatch):
    results = preflight.disk_needed_mb(every_job(), budget(None))
    monkeypatch.setattr(preflight, "free_mb", lambda _: results + 1000)
    preflight.check_run(every_job(), budget(None))
    preflight.check_run(every_job(), budget(None, absent_mb=26_000), replaced_mb=25_500)
    with pytest.raises(InputError, match=r"on the disk of .*results.*disk_mb="):
        preflight.check_run(every_job(), budget(None, absent_mb=26_000))


def test_a_folder_of_documents_is_only_warned_of(caplog):
    preflight.check_run(every_job(), budget(1000, kind="documents"), disk_mb=PLENTY)
    assert "if the files are mostly text, the rule" in caplog.text


@pytest.mark.parametrize(("words", "epochs"), [(0, 5), (2e7, 5), (6e8, 5), (1.1e9, 3), (3e9, 1), (9e9, 1)])
def test_epochs_follow_a_budget_of_words_unless_given(words, epochs):
    assert (epochs_for(words, "auto"), epochs_for(words, 7)) == (epochs, 7)
