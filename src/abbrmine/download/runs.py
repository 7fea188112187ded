"""Choosing a finished run of a wiki's dumps, from the dumpstatus.json in each dated folder."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from abbrmine.download.client import Client
from abbrmine.errors import InputError
from abbrmine.wiki.names import dump_order, is_dump

# Either job has every article: as one file, or as split parts. Small wikis have only the second.
_ARTICLE_JOBS = ("articlesmultistreamdumprecombine", "articlesmultistreamdump")
_PROPERTIES_JOB = "pagepropstable"
_DATE_LINK = re.compile(r"""href=["']?(?:[^"'\s>]*/)?(\d{8})/?["'\s>]""")
_FILE_NAME = re.compile(r"\w[\w.-]*")


class RemoteFile(NamedTuple):
    name: str
    size: int | None
    algorithm: str | None  # of the checksum
    checksum: str | None


class Run(NamedTuple):
    date: str
    files: list[RemoteFile]


def find_run(client: Client, folder_url: str, date: str) -> Run:
    """The run of `date`, or the newest one whose articles and page properties are done."""
    if date == "newest":
        if run := next(_finished_runs(client, folder_url, _dates(client, folder_url)), None):
            return run
        raise InputError(
            f"{folder_url} has no finished run. Check the language code, and that download.mirror is the folder "
            "that holds enwiki/, dewiki/ and so on."
        )
    if run := next(_finished_runs(client, folder_url, [date]), None):
        return run
    dates = _dates(client, folder_url)
    others = ", ".join(other for other in dates if other != date) or "none"
    state = "is not finished" if date in dates else "has expired or never existed: only recent runs are kept"
    raise InputError(f"The run {folder_url}/{date} {state}. Set download.date to newest, or to another run ({others}).")


def run_before(client: Client, folder_url: str, date: str) -> Run | None:
    """The newest finished run that is older than `date`."""
    return next(_finished_runs(client, folder_url, [each for each in _dates(client, folder_url) if each < date]), None)


def _finished_runs(client: Client, folder_url: str, dates: list[str]) -> Iterator[Run]:
    for date in dates:
        response = client.get(f"{folder_url}/{date}/dumpstatus.json")
        if response.ok and (listed := _finished_files(response, f"{folder_url}/{date}")):
            yield Run(date, _with_checksums(client, f"{folder_url}/{date}", listed))


def _dates(client: Client, folder_url: str) -> list[str]:
    response = client.get(f"{folder_url}/")
    return sorted(set(_DATE_LINK.findall(response.text)), reverse=True) if response.ok else []


def _finished_files(response: Any, run_url: str) -> dict[str, dict[str, Any]]:
    try:
        jobs = response.json()["jobs"]
        done = {name: job["files"] for name, job in jobs.items() if job.get("status") == "done" and job.get("files")}
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{run_url}/dumpstatus.json is not a dump's status file. Check download.mirror.") from error
    articles = next((done[job] for job in _ARTICLE_JOBS if job in done), None)
    if not articles or _PROPERTIES_JOB not in done:
        return {}
    listed: dict[str, dict[str, Any]] = articles | done[_PROPERTIES_JOB]
    if odd := next((name for name in listed if not _FILE_NAME.fullmatch(name)), None):
        raise InputError(
            f"{run_url}/dumpstatus.json lists {odd!r}, which is no plain file name. Check download.mirror."
        )
    return listed


def _with_checksums(client: Client, run_url: str, listed: dict[str, dict[str, Any]]) -> list[RemoteFile]:
    if not all(facts.get("sha1") or facts.get("md5") for facts in listed.values()):
        wiki, date = run_url.split("/")[-2:]
        sums = client.get(f"{run_url}/{wiki}-{date}-sha1sums.txt")
        for checksum, name in re.findall(r"(?m)^([0-9a-f]{40}) +(\S+)", sums.text):
            listed.get(name, {}).setdefault("sha1", checksum)
    # Small files first: a fault shows before hours are spent.
    dumps = [path.name for path in dump_order([Path(name) for name in listed if is_dump(name)])]
    files = []
    for name in [*(name for name in listed if name not in dumps), *dumps]:
        algorithm = next((each for each in ("sha1", "md5") if listed[name].get(each)), None)
        files.append(RemoteFile(name, listed[name].get("size"), algorithm, listed[name].get(algorithm or "")))
    return files
