"""One Wikipedia's dump, index and page properties.

Snakemake deletes a job's outputs before it reruns the job. So neither the files nor the record of the chosen date are
outputs: only a list of them is, and a rerun that finds them in place makes no request.
"""

import shutil
from pathlib import Path

from abbrmine.download.client import Client, connection_slot
from abbrmine.download.runs import RemoteFile, Run, find_run
from abbrmine.download.transfer import ExpiredError, fetch, partial_path, size_of
from abbrmine.errors import InputError
from abbrmine.storage.files import StrPath, read_json, write_json
from abbrmine.wiki.names import index_name, is_dump


def download_wikipedia(
    language: str, output: StrPath, *, mirror: str, date: str, folder: str, contact: str, retries: int, backoff: float
) -> None:
    wiki = f"{language.replace('-', '_')}wiki"
    home, url = Path(folder, language), f"{mirror.rstrip('/')}/{wiki}"
    record = home / f"{date}.run.json"
    client = Client(contact=contact, retries=retries, backoff=backoff)
    with connection_slot(Path(folder)), client.session:
        if not record.exists():
            run = find_run(client, url, date)
            for path in (home / f"{run.date}.run.json", record):  # pinning that date later needs no network
                write_json(path, "dump run", run._asdict())
        recorded = read_json(record, "dump run")
        run = Run(recorded["date"], [RemoteFile(*file) for file in recorded["files"]])
        paths = {file: home / run.date / file.name for file in run.files}
        missing = {file: path for file, path in paths.items() if not path.exists()}
        (home / run.date).mkdir(exist_ok=True)
        _check_space(
            home, sum(max((file.size or 0) - size_of(partial_path(path)), 0) for file, path in missing.items())
        )
        try:
            for file, path in missing.items():
                fetch(client, f"{url}/{run.date}/{file.name}", file, path)
        except ExpiredError as error:
            raise InputError(
                f"{error} Delete {record} and set download.date to newest, or try another mirror."
            ) from error
    named = {path.name: str(path) for path in paths.values()}
    dumps = [(path, named.get(index_name(name) or "")) for name, path in named.items() if is_dump(name)]
    page_props = next((path for name, path in named.items() if "page_props" in name), None)
    write_json(output, "download", {"date": run.date, "files": dumps, "page_props": page_props})


def _check_space(folder: Path, needed: int) -> None:
    free = shutil.disk_usage(folder).free
    if needed > free:
        raise InputError(
            f"{folder} has {free / 1e9:,.1f} GB free, and the download needs {needed / 1e9:,.1f} GB. "
            "Free some space, or set download.folder to a larger disk."
        )
