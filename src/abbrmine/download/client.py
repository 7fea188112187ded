"""A polite HTTP client: it names itself, backs off when told to, and shares two connections with all other jobs."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import requests
from filelock import FileLock, Timeout
from requests.adapters import HTTPAdapter
from urllib3.util import Retry

from abbrmine import __version__
from abbrmine.errors import InputError

CONNECTIONS = 2  # Wikimedia allows an address two or three, and blocks those that take more
MAX_BACKOFF = 300
_TIMEOUT = (30, 120)  # seconds to connect, and between bytes


class Client:
    """One connection at a time."""

    def __init__(self, *, contact: str, retries: int, backoff: float) -> None:
        self.retry = Retry(
            total=retries,
            backoff_factor=backoff / 2,
            backoff_max=MAX_BACKOFF,
            status_forcelist=(429, 500, 502, 503, 504),
            raise_on_status=False,
        )
        self.session = requests.Session()
        self._contact = contact
        about = contact or "builds abbreviation dictionaries; the operator gave no contact"
        self.session.headers["User-Agent"] = f"abbrmine-bot/{__version__} ({about}) requests/{requests.__version__}"
        for scheme in ("http://", "https://"):
            self.session.mount(scheme, HTTPAdapter(max_retries=self.retry, pool_connections=1, pool_maxsize=1))

    def get(self, url: str, *, start: int | None = None) -> requests.Response:
        """With `start`, stream a file from that byte. A 404 or 416 is the caller's to explain."""
        headers = (
            {} if start is None else {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
        )
        response = self._request("GET", url, headers, stream=start is not None)
        if response.ok or response.status_code in (404, 416):
            return response
        response.close()
        if response.status_code == 403:
            contact = (
                "Check that download.contact is your email address"
                if self._contact
                else "download.contact is empty: set it to your email address"
            )
            raise InputError(
                f"{url} is forbidden (403). Wikimedia refuses clients that give no contact, and plain http. "
                f"{contact} and use https, or set download.mirror."
            )
        raise InputError(
            f"{url} answers {response.status_code} {response.reason}. Run again later, or set download.mirror."
        )

    def lacks(self, url: str) -> bool:
        """Only a 404 counts, since some servers refuse HEAD for files that they have."""
        return self._request("HEAD", url, {}).status_code == 404

    def _request(self, method: str, url: str, headers: dict[str, str], *, stream: bool = False) -> requests.Response:
        try:
            return self.session.request(method, url, headers=headers, stream=stream, timeout=_TIMEOUT)
        except requests.RequestException as error:
            raise InputError(
                f"{url} cannot be reached ({type(error).__name__}). Check the network and run again, set "
                "download.mirror, or set `languages: []` to use local corpora only."
            ) from error


@contextmanager
def connection_slot(folder: Path) -> Iterator[None]:
    """Wait for one of the slots shared by every job that downloads into `folder`, whatever profile runs them."""
    folder.mkdir(parents=True, exist_ok=True)
    while True:
        for number in range(CONNECTIONS):
            with suppress(Timeout), FileLock(folder / f".connection-{number}.lock", blocking=False):
                yield
                return
        time.sleep(0.5)
