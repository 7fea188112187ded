import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest
from support.server import DumpServer
from support.wikis import make_wiki

from abbrmine.download import transfer
from abbrmine.download.wikipedia import download_wikipedia
from abbrmine.errors import InputError

WIKI = make_wiki("en")
DUMP = WIKI.multistream()[0]
ARTICLES = "multistream.xml.bz2"


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(transfer, "_CHUNK", 100)
    with DumpServer() as server:
        server.publish("en", "20261001", WIKI)
        server.publish("en", "20261101", WIKI)
        server.publish("en", "20261201", WIKI, status="in-progress")
        yield server


@pytest.fixture
def download(server, tmp_path):
    def download(language="en", **settings):
        defaults = {
            "mirror": server.url,
            "date": "newest",
            "folder": str(tmp_path),
            "contact": "",
            "retries": 3,
            "backoff": 0,
        }
        download_wikipedia(language, tmp_path / f"{language}.json", **defaults | settings)
        return json.loads((tmp_path / f"{language}.json").read_text())

    return download


def dump_of(listing):
    return Path(listing["files"][0][0]).read_bytes()


def test_the_newest_finished_run_is_fetched_by_a_named_client(server, download):
    listing = download(contact="ops@example.org")
    assert (listing["date"], dump_of(listing)) == ("20261101", DUMP)
    assert listing["files"][0][1].endswith("enwiki-20261101-pages-articles-multistream-index.txt.bz2")
    assert Path(listing["page_props"]).read_bytes()[:2] == b"\x1f\x8b"
    assert all(headers["User-Agent"].startswith("abbrmine-bot/") for _, headers in server.requests)
    assert all("(ops@example.org)" in headers["User-Agent"] for _, headers in server.requests)


def test_the_date_is_recorded_and_nothing_is_fetched_twice(server, download):
    first = download()
    server.publish("en", "20270101", WIKI)
    server.requests.clear()
    server.probes.clear()
    assert download() == download(date="20261101") == first
    assert server.requests == server.probes == []


@pytest.mark.parametrize("answers_head", [True, False])
def test_newest_falls_back_from_a_run_whose_files_have_not_arrived(server, download, caplog, answers_head):
    server.answers_head = answers_head
    late = server.withhold(f"20261101-pages-articles-{ARTICLES}")
    listing = download()
    assert (listing["date"], dump_of(listing)) == ("20261001", DUMP)
    assert "20261101" not in json.dumps(listing)
    assert "The run before, 20261001, is used in place of 20261101" in caplog.text
    assert bool(server.requests_for("20261101-page_props.sql.gz")) != answers_head
    server.files |= late
    assert download() == listing
    assert download(date="20261101")["date"] == "20261101"
    assert len(server.requests_for("20261101-page_props.sql.gz")) == 1


def test_falling_back_keeps_what_was_fetched_of_the_later_run(server, download):
    server.faults[ARTICLES] = ["cut", 404]
    assert download()["date"] == "20261001"
    server.requests.clear()
    assert dump_of(download(date="20261101")) == DUMP
    assert ["Range" in headers for _, headers in server.requests] == [True]


@pytest.mark.parametrize(
    ("date", "message"),
    [("20261101", "404.*yet to copy the run 20261101.*set download.date"), ("newest", "404.*no earlier one")],
)
def test_missing_files_that_no_run_may_replace(server, download, date, message):
    late = server.withhold(ARTICLES if date == "newest" else f"20261101-pages-articles-{ARTICLES}")
    with pytest.raises(InputError, match=message):
        download(date=date)
    assert not server.requests_for((".bz2", ".gz"))
    server.files |= late
    assert download(date=date)["date"] == "20261101"


def test_an_expired_record_is_named(server, download):
    Path(download()["page_props"]).unlink()
    server.withhold(".gz")
    with pytest.raises(InputError, match=r"404.*Delete .*newest\.run\.json"):
        download()


def test_an_empty_contact_is_pointed_out_once_a_run_if_it_makes_requests(server, download, caplog):
    def warnings(languages, **settings):
        caplog.clear()
        for language in languages:
            server.publish(language, "20261101", WIKI)
            download(language, **settings)
        return caplog.text.count("download.contact is empty")

    assert warnings(["de"], occasion="first", contact="ops@example.org") == 0
    assert warnings(["fr", "it"], occasion="second") == 1
    assert warnings(["fr", "it"], occasion="third") == 0
    assert warnings(["fr", "es"], occasion="fourth") == 1


def test_split_parts_come_in_page_order_with_their_indexes(server, download):
    server.publish("de", "20261101", WIKI, split=True)
    names = [[path.rpartition("multistream")[2] for path in pair] for pair in download("de")["files"]]
    assert names == [["1.xml-p1p40.bz2", "-index1.txt-p1p40.bz2"], ["2.xml-p41p999.bz2", "-index2.txt-p41p999.bz2"]]


def test_cuts_resume_by_range_for_as_long_as_they_bring_progress(server, download):
    server.faults[ARTICLES] = ["cut"] * 5
    assert dump_of(download(retries=1)) == DUMP
    starts = [int(headers.get("Range", "bytes=0-")[6:-1]) for headers in server.requests_for(ARTICLES)]
    assert len(starts) == 6
    assert starts == sorted(set(starts))


@pytest.mark.parametrize(
    "faults", [["cut", "ignore range"], [429, 503, 429], ["corrupt"], ["cut", 416], ["silent", "silent"]], ids=str
)
def test_passing_faults_are_overcome(server, download, faults):
    server.faults[ARTICLES] = list(faults)
    assert dump_of(download()) == DUMP
    assert not server.faults[ARTICLES]


def test_retries_back_off(server, download, monkeypatch):
    waits = []
    monkeypatch.setattr("urllib3.util.retry.time", SimpleNamespace(sleep=waits.append))
    server.faults[ARTICLES] = [429, 503, 503]
    download(backoff=5)
    assert waits == [5, 10]


def test_a_later_run_resumes_what_an_earlier_one_left(server, download):
    server.faults[ARTICLES] = ["cut"] + ["silent"] * 4
    with pytest.raises(InputError, match="Run again to resume"):
        download()
    server.requests.clear()
    assert dump_of(download()) == DUMP
    assert ["Range" in headers for _, headers in server.requests] == [True]


@pytest.mark.parametrize(
    ("faults", "message"),
    [
        (["corrupt"] * 2, "wrong checksum"),
        ([403], "403.*download.contact is empty: set it"),
        ([429] * 4, "429.*Run again later"),
    ],
    ids=str,
)
def test_lasting_faults_name_the_remedy_and_leave_no_dump(server, download, tmp_path, faults, message):
    server.faults[ARTICLES] = list(faults)
    with pytest.raises(InputError, match=message):
        download()
    assert len(server.requests_for(ARTICLES)) == len(faults)
    assert not [*tmp_path.rglob(f"*{ARTICLES}"), *tmp_path.glob("en.json")]


def test_checksums_missing_from_the_status_come_from_the_sums_file(server, download):
    server.publish("de", "20261101", WIKI, hashes=False)
    server.faults[ARTICLES] = ["corrupt"]
    assert dump_of(download("de")) == DUMP


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"date": "20250101"}, r"expired.*newest.*20261101, 20261001"),
        ({"date": "20261201"}, "not finished"),
        ({"language": "xx"}, "no finished run. Check the language code"),
    ],
)
def test_a_run_that_cannot_be_had(download, settings, message):
    with pytest.raises(InputError, match=message):
        download(**settings)


def test_disk_space_is_checked_first(server, download, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=len(DUMP)))
    with pytest.raises(InputError, match=r"download\.folder"):
        download()
    assert not server.requests_for((".bz2", ".gz"))


def test_all_jobs_share_two_connections(server, download):
    languages = ["de", "fr", "it", "es"]
    for language in languages:
        server.publish(language, "20261101", WIKI)
    server.delay = 0.05
    with ThreadPoolExecutor(4) as pool:
        assert [dump_of(listing) for listing in pool.map(download, languages)] == [DUMP] * 4
    assert server.most_active == 2
