"""Asking for a contact once, though each language is downloaded by a process of its own."""

import logging
from pathlib import Path

from filelock import FileLock

from abbrmine.storage.files import write_text

logger = logging.getLogger(__name__)


def ask_for_contact(folder: Path, occasion: str | None) -> None:
    """Warn, unless a job that downloads into `folder` has done so on this `occasion`."""
    if occasion is not None:
        last = folder / ".contact-asked"
        with FileLock(folder / ".contact-asked.lock"):
            if last.exists() and last.read_text(encoding="utf-8") == occasion:
                return
            write_text(last, occasion)
    logger.warning(
        "download.contact is empty. Wikimedia's policy asks for a contact in the User-Agent, and a client without "
        "one may be refused (403). Set download.contact to your email address."
    )
