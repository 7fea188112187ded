"""Any file's documents. Each format's library loads when a file needs it."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from unicodedata import normalize

from abbrmine.documents import MAX_DOCUMENT_BYTES, MAX_DOCUMENT_CHARACTERS, Document
from abbrmine.errors import InputError
from abbrmine.languages.files import code_pages_of
from abbrmine.readers.copies import copy_of
from abbrmine.readers.formats import format_of
from abbrmine.storage.files import Readable, open_text, reading

_SINGLE_DOCUMENT = ("text", "markdown", "html", "pdf", "docx")
_SURROGATE = re.compile("[\ud800-\udfff]")  # JSON and file names can spell half a character; Parquet cannot store one


def read_file(
    path: Readable,
    *,
    language: str | None = None,
    text_column: str | None = None,
    verbatim: bool = False,
    on_error: Callable[[InputError], None] | None = None,
) -> Iterator[Document]:
    """Yield the id and text of each document, in NFC and with a line for each paragraph.

    `verbatim` leaves plain text and records as they are written, for offsets into them. With `on_error`, a fault goes
    there and is not raised, so that the other files of an archive are still read.
    """
    report = on_error or _raise

    def read(file: Readable, *, packed: bool = False) -> Iterator[Document]:
        kind = _format(file)
        if kind not in ("zip", "tar"):
            for name, text in _read(file, kind, language, text_column, verbatim):
                yield _SURROGATE.sub("\ufffd", name), text
            return
        if packed:
            raise InputError(f"{file} is an archive inside an archive. Unpack the outer one.")
        from abbrmine.readers.archives import read_members

        for member in read_members(file, kind):
            try:
                yield from read(member, packed=True)
            except InputError as error:
                failures.append(error)

    failures: list[InputError] = []
    try:
        with reading(path):
            if Path(path).is_fifo():  # telling the format and the encoding takes a first look
                with Path(path).open("rb") as pipe, copy_of(pipe, str(path)) as copy:
                    yield from read(copy)
            elif Path(path).is_char_device() or Path(path).is_block_device():
                raise InputError(f"{path} is a device. Name a file or a folder.")
            elif Path(path).is_dir():
                os.scandir(path).close()  # a locked folder is refused for that reason
                raise InputError(f"{path} is a folder. Name its files.")
            else:
                yield from read(path)
    except InputError as error:
        failures.append(error)
    for failure in failures:
        report(failure)


def _raise(error: InputError) -> None:
    raise error


def _format(path: Readable) -> str:
    kind = format_of(path)
    if kind == "zip":
        from abbrmine.readers.archives import is_docx

        return "docx" if is_docx(path) else kind
    return kind


def _read(path: Readable, kind: str, language: str | None, column: str | None, verbatim: bool) -> Iterator[Document]:
    from abbrmine.readers.layout.unwrap import is_wrapped, unwrap

    code_pages = code_pages_of(language)
    with reading(path):
        if kind in _SINGLE_DOCUMENT:
            text = _document(path, kind, code_pages, verbatim)
            yield str(path), _checked(path, text)
            return
        for name, text in _records(path, kind, language, code_pages, column):
            if not verbatim:
                text = unwrap(text) if is_wrapped(text) else _composed(text)
            yield name, _checked(f"{path}: the document {name}", text)


def _composed(text: str) -> str:
    """One combining accent sends all its text down the slow path, so each line goes by itself."""
    return text if text.isascii() else "\n".join([normalize("NFC", line) for line in text.split("\n")])


def _checked(name: object, text: str) -> str:
    if len(text) > MAX_DOCUMENT_CHARACTERS:
        raise InputError(f"{name} has more than {MAX_DOCUMENT_CHARACTERS:,} characters. Split it.")
    return text


def _document(path: Readable, kind: str, code_pages: Sequence[str], verbatim: bool) -> str:
    if kind in ("pdf", "docx") and Path(path).stat().st_size > MAX_DOCUMENT_BYTES:
        raise InputError(f"{path} has more than {MAX_DOCUMENT_BYTES:,} bytes. Split it.")
    if kind == "pdf":
        from abbrmine.readers.pdf import pdf_text

        return pdf_text(path)
    if kind == "docx":
        from abbrmine.readers.docx import docx_text

        return docx_text(path)
    with open_text(path, code_pages) as file:
        source = _checked(path, file.read(MAX_DOCUMENT_CHARACTERS + 1))
    if not source.isascii() and _SURROGATE.search(source):
        raise InputError(f"{path} mixes encodings. Save it as UTF-8.")
    if kind == "html":
        from abbrmine.readers.html import html_text

        return html_text(source, path)
    if kind == "markdown":
        from abbrmine.readers.markdown import markdown_text

        return markdown_text(source, path)
    from abbrmine.readers.layout.unwrap import unwrap

    return source if verbatim else unwrap(source)


def _records(
    path: Readable, kind: str, language: str | None, code_pages: Sequence[str], column: str | None
) -> Iterator[Document]:
    from abbrmine.readers import jsonl, wikiextractor
    from abbrmine.readers.csv import read_csv

    if kind == "dump":
        from abbrmine.readers.dump import read_dump

        return read_dump(path, language)
    if kind == "wikiextractor":
        return wikiextractor.read_wikiextractor(path)
    if kind == "parquet":
        from abbrmine.readers.parquet import read_parquet

        return read_parquet(path, column)
    if kind == "csv":
        return read_csv(path, code_pages, column)
    if wikiextractor.is_wikiextractor_json(path):
        return wikiextractor.read_wikiextractor_json(path)
    return jsonl.read_json_documents(path, code_pages, column)
