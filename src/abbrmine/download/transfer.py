"""Fetching one file: resumed after a cut, and given its name only once its checksum is right."""

import hashlib
import logging
import sys
from pathlib import Path
from typing import Never

import requests
from tqdm import tqdm
from urllib3.exceptions import MaxRetryError

from abbrmine.download.client import Client
from abbrmine.download.runs import RemoteFile
from abbrmine.errors import InputError

logger = logging.getLogger(__name__)
_CHUNK = 1 << 16


class MissingError(InputError):
    """The server does not have the file: no longer, or not yet."""

    def __init__(self, url: str) -> None:
        super().__init__(f"{url} is missing (404).")


def partial_path(path: Path) -> Path:
    return path.with_name(f"{path.name}.partial")


def size_of(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def fetch(client: Client, url: str, remote: RemoteFile, path: Path) -> None:
    partial = partial_path(path)
    for _ in range(2):  # what an earlier run left may be the damaged part, so a mismatch earns one fresh try
        _transfer(client, url, remote, partial)
        if _is_intact(partial, remote):
            partial.replace(path)
            return
        partial.unlink()
    raise InputError(f"{url} arrived twice with the wrong checksum or size. Run again later, or set download.mirror.")


def _transfer(client: Client, url: str, remote: RemoteFile, partial: Path) -> None:
    """urllib3 retries a request, but not a body that is cut off. Its Retry counts and spaces those cuts here."""
    retry, furthest = client.retry, size_of(partial)
    interval = 0.5 if sys.stderr.isatty() else 60
    with tqdm(
        desc=remote.name,
        total=remote.size,
        initial=furthest,
        unit="B",
        unit_scale=True,
        mininterval=interval,
        maxinterval=interval,
    ) as bar:
        while remote.size is None or size_of(partial) < remote.size:
            try:
                if _append(client, url, partial, bar) and (remote.size is None or size_of(partial) >= remote.size):
                    return
            except requests.RequestException as error:
                logger.info("%s was cut at byte %d: %s", url, size_of(partial), error)
            if size_of(partial) > furthest:
                retry, furthest = client.retry, size_of(partial)
                continue
            try:
                retry = retry.increment("GET", url)
            except MaxRetryError as error:
                raise InputError(f"{url} keeps breaking off. Run again to resume, or set download.mirror.") from error
            retry.sleep()


def _append(client: Client, url: str, partial: Path, bar: "tqdm[Never]") -> bool:
    """Add what one request brings, and say whether the server sent the file's end."""
    start = size_of(partial)
    with client.get(url, start=start) as response:
        if response.status_code == 404:
            raise MissingError(url)
        resumed = response.status_code == 206 and response.headers.get("Content-Range", "").startswith(
            f"bytes {start}-"
        )
        if response.status_code != 200 and not resumed:  # a range that we did not ask for, or cannot have
            partial.unlink(missing_ok=True)
            return False
        bar.n = start if resumed else 0
        with partial.open("ab" if resumed else "wb") as file:  # a server that ignores Range sends it all again
            for chunk in response.iter_content(_CHUNK):
                bar.update(file.write(chunk))
    return True


def _is_intact(path: Path, remote: RemoteFile) -> bool:
    if remote.size not in (None, size_of(path)):
        return False
    if remote.algorithm is None:
        logger.warning("%s has no published checksum, so none was checked", remote.name)
        return True
    with path.open("rb") as file:
        return hashlib.file_digest(file, remote.algorithm).hexdigest() == remote.checksum
