"""Small corpora drawn from a large one, so that the shipped models also know one document, or fifty."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from abbrmine.documents.files import find_files
from abbrmine.documents.importing import import_documents
from abbrmine.documents.table import add_document
from abbrmine.glossary.dictionary import Sources
from abbrmine.mining.jobs import Jobs
from abbrmine.mining.stages import run_stages
from abbrmine.storage.schemas import DOCUMENTS
from abbrmine.storage.tables import table_writer

_MAX_CHARACTERS = 100_000  # of a document in a sample; the Italian laws reach millions


def sampled_corpora(
    texts: Sequence[str], language: str | None, *, size: int, count: int, seed: str
) -> Iterator[Sources]:
    """Each is run up to its features, and is deleted when the next is asked for."""
    generator = random.Random(seed)
    for _ in range(count):
        with TemporaryDirectory() as name:
            documents = Path(name, "documents.parquet")
            with table_writer(documents, DOCUMENTS) as writer:
                for row in generator.sample(range(len(texts)), min(size, len(texts))):
                    add_document(writer, str(row), texts[row][:_MAX_CHARACTERS])
            yield run_stages([documents], Path(name), Jobs(1, quiet=True), language=language)


def whole_corpus(path: Path) -> Iterator[Sources]:
    """The files under `path`, in no stated language."""
    with TemporaryDirectory() as name:
        documents = Path(name, "documents.parquet")
        import_documents(find_files([path]).files, documents, Path(name, "counts.json"))
        yield run_stages([documents], Path(name), Jobs(1, quiet=True), language=None)
