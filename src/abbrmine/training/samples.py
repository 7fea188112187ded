"""Small corpora drawn from a large one, so that the shipped models also know one document, or fifty."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from abbrmine.documents.table import add_document
from abbrmine.pipeline.local import run_stages
from abbrmine.pipeline.stages import FEATURES
from abbrmine.readers.find import find_files
from abbrmine.readers.importing import import_documents
from abbrmine.storage.schemas import DOCUMENTS
from abbrmine.storage.tables import table_writer

_BRACKETED = re.compile(r"[(（](\w{1,12})[)）]")
_SENTENCE_END = re.compile(r"(?<=\.)\s|(?<=。)|\n")
_MAX_CHARACTERS = 100_000  # of a document in a sample; the Italian laws reach millions


def sampled_corpora(texts: Sequence[str], language: str | None, *, size: int, count: int, seed: str) -> Iterator[Path]:
    """The features of each, which are deleted when the next is asked for."""
    generator = random.Random(seed)
    for _ in range(count):
        with TemporaryDirectory() as name:
            documents = Path(name, "documents.parquet")
            with table_writer(documents, DOCUMENTS) as writer:
                for row in generator.sample(range(len(texts)), min(size, len(texts))):
                    add_document(writer, str(row), texts[row][:_MAX_CHARACTERS])
            yield _features(documents, language)


def defining_sentences(texts: Iterable[str], pairs: Iterable[tuple[str, str]]) -> list[str]:
    """For each of the case-folded `pairs`, the first sentence that has the long form and then the short in brackets."""
    longs = defaultdict(list)
    found: dict[tuple[str, str], str] = {}
    for short, long in pairs:
        longs[short.casefold()].append(long)
    for text in texts:
        for match in _BRACKETED.finditer(text):
            if wanted := longs.get(match[1].casefold()):
                before = _SENTENCE_END.split(text[max(match.start() - 300, 0) : match.start()])[-1]
                after = _SENTENCE_END.split(text[match.start() : match.end() + 100])[0]
                for long in filter(before.casefold().rstrip().endswith, wanted):
                    found.setdefault((match[1], long), before + after)
    return list(found.values())


def whole_corpus(path: Path) -> Iterator[Path]:
    """The features of the files under `path`, in no stated language."""
    with TemporaryDirectory() as name:
        documents = Path(name, "documents.parquet")
        import_documents(find_files([path]).files, documents, Path(name, "counts.json"))
        yield _features(documents, None)


def _features(documents: Path, language: str | None) -> Path:
    run_stages([documents], documents.parent, until="build_extended_features", language=language)
    return documents.parent / FEATURES
