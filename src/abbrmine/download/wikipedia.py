"""One Wikipedia's dump, index and page properties.

Snakemake deletes a job's outputs before it reruns the job. So neither the files nor the record of the chosen date are
outputs: only a list of them is, and a rerun that finds them in place makes no request.
"""

import logging
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from abbrmine.download.client import Client, connection_slot
from abbrmine.download.contact import ask_for_contact
from abbrmine.download.runs import RemoteFile, Run, find_run, run_before
from abbrmine.download.transfer import MissingError, fetch, partial_path, size_of
from abbrmine.errors import InputError
from abbrmine.storage.files import StrPath, read_json, write_json
from abbrmine.wiki.names import index_name, is_dump

logger = logging.getLogger(__name__)


def download_wikipedia(
    language: str,
    output: StrPath,
    *,
    mirror: str,
    date: str,
    folder: str,
    contact: str,
    retries: int,
    backoff: float,
    occasion: str | None = None,
) -> None:
    """Of the calls that share an `occasion`, only the first to make a request points out an empty `contact`."""
    home, url = Path(folder, language), _wiki_url(mirror, language)
    run = _recorded(home, date)
    if run is None or _absent(home, run):
        client = Client(contact=contact, retries=retries, backoff=backoff)
        with connection_slot(Path(folder)), client.session:
            if not contact:
                ask_for_contact(Path(folder), occasion)
            run = _fetch_available(client, url, home, date)
    named = {file.name: str(home / run.date / file.name) for file in run.files}
    dumps = [(path, named.get(index_name(name) or "")) for name, path in named.items() if is_dump(name)]
    page_props = next((path for name, path in named.items() if "page_props" in name), None)
    write_json(output, "download", {"date": run.date, "files": dumps, "page_props": page_props})


class Size(NamedTuple):
    """In bytes."""

    dump: int
    absent: int  # of all the files, what is yet to be fetched


def download_size(language: str, *, mirror: str | None, date: str, folder: str, contact: str) -> Size | None:
    """From the record, or else from the `mirror` if one is given. Any fault is left for the download to explain."""
    home, run = Path(folder, language), None
    with suppress(InputError):
        if not (run := _recorded(home, date)) and mirror:
            client = Client(contact=contact, retries=0, backoff=0)
            with client.session:
                run = find_run(client, _wiki_url(mirror, language), date)
    if not run or not (dump := sum(file.size or 0 for file in run.files if is_dump(file.name))):
        return None
    return Size(dump, _absent_bytes(home, run))


def _wiki_url(mirror: str, language: str) -> str:
    return f"{mirror.rstrip('/')}/{language.replace('-', '_')}wiki"


def _record(home: Path, date: str) -> Path:
    return home / f"{date}.run.json"


def _recorded(home: Path, date: str) -> Run | None:
    if not _record(home, date).exists():
        return None
    recorded = read_json(_record(home, date), "dump run")
    return Run(recorded["date"], [RemoteFile(*file) for file in recorded["files"]])


def _absent(home: Path, run: Run) -> dict[RemoteFile, Path]:
    """Each run has a folder of its own, so the files of two never mix."""
    paths = {file: home / run.date / file.name for file in run.files}
    return {file: path for file, path in paths.items() if not path.exists()}


def _absent_bytes(home: Path, run: Run) -> int:
    return sum(max((file.size or 0) - size_of(partial_path(path)), 0) for file, path in _absent(home, run).items())


def _fetch_available(client: Client, url: str, home: Path, date: str) -> Run:
    """A mirror may copy a run's status before its files. `newest` then means the run before."""
    run = _recorded(home, date) or find_run(client, url, date)
    while True:
        run = _recorded(home, run.date) or run  # a run that began as split parts goes on so, though since recombined
        try:
            _fetch_run(client, url, home, run, date)
            return run
        except MissingError as error:
            if date != "newest" or not (earlier := run_before(client, url, run.date)):
                raise InputError(f"{error} {_remedy_for_missing(home, run, date)}") from error
            logger.warning(
                "%s The run before, %s, is used in place of %s. To move on once the mirror has caught up, "
                "set download.date to %s.",
                *(error, earlier.date, run.date, run.date),
            )
            run = earlier


def _remedy_for_missing(home: Path, run: Run, date: str) -> str:
    cause = f"The mirror has yet to copy the run {run.date}, or the run has expired"
    if date != "newest":
        return f"{cause}. Run again later, set download.mirror, or set download.date to newest or to another run."
    record = _record(home, date)
    afresh = f" Delete {record} to choose among newer runs." if record.exists() else ""
    return f"{cause}, and there is no earlier one. Run again later, or set download.mirror.{afresh}"


def _fetch_run(client: Client, url: str, home: Path, run: Run, date: str) -> None:
    absent = _absent(home, run)
    urls = {file: f"{url}/{run.date}/{file.name}" for file in absent}
    if lacking := next(filter(client.lacks, urls.values()), None):  # before hours are spent on the other files
        raise MissingError(lacking)
    for name in (run.date, date):  # pinning that date later needs no network
        write_json(_record(home, name), "dump run", run._asdict())
    (home / run.date).mkdir(exist_ok=True)
    _check_space(home, _absent_bytes(home, run))
    for file, path in absent.items():
        fetch(client, urls[file], file, path)


def _check_space(folder: Path, needed: int) -> None:
    free = shutil.disk_usage(folder).free
    if needed > free:
        raise InputError(
            f"{folder} has {free / 1e9:,.1f} GB free, and the download needs {needed / 1e9:,.1f} GB. "
            "Free some space, or set download.folder to a larger disk."
        )
