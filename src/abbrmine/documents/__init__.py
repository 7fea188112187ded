"""The documents table, where Wikipedia and users' files meet, and its limits."""

from abbrmine.errors import InputError
from abbrmine.storage.files import Readable

MAX_DOCUMENT_CHARACTERS = 50_000_000
MAX_DOCUMENT_BYTES = 2_000_000_000  # of a PDF or DOCX file, most of which may be pictures

Document = tuple[str, str]  # its id and its text


def page_too_long(path: Readable, title: str) -> InputError:
    return InputError(
        f"{path}: the page {title} has more than {MAX_DOCUMENT_CHARACTERS:,} characters. Export the wiki without it."
    )
