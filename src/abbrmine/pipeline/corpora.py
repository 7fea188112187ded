"""What the Snakefile needs to know of each corpus before any job runs. Only `with_dump_size` uses the network."""

import logging
import math
from dataclasses import dataclass, field, replace
from pathlib import Path

from abbrmine.errors import InputError
from abbrmine.languages import language_code
from abbrmine.languages.files import code_pages_of
from abbrmine.pipeline.settings import LocalCorpus, Settings
from abbrmine.readers.find import find_files
from abbrmine.readers.formats import COMPRESSED
from abbrmine.wiki.names import dump_order, index_name, is_dump

logger = logging.getLogger(__name__)

# A shard is at least large enough to outweigh a job's start, and at most a few minutes' work.
SMALL_SHARD_GIGABYTES = 0.07
LARGE_SHARD_GIGABYTES = 0.32
_ROUND = 16  # shards, so that 16 cores finish together

# Estimates of the Wikipedias' text and of their compressed dumps. They size shards and resources only.
WIKIPEDIA_GIGABYTES = {"en": 20.0, "de": 7.5, "fr": 6.5, "it": 4.0, "es": 4.7, "ru": 7.5, "ja": 4.5}
DUMP_GIGABYTES = {"en": 26.0, "de": 8.0, "fr": 7.0, "it": 4.3, "es": 5.0, "ru": 6.2, "ja": 4.5}
_OTHER_WIKIPEDIA_GIGABYTES = 2.0


@dataclass(frozen=True)
class Corpus:
    language: str
    kind: str  # download, dump or documents
    source: str  # where the text comes from, for messages
    gigabytes: float  # of text, estimated
    shards: int
    parts: int  # jobs that read the input; a file that cannot be split has one
    gold_sources: list[str]
    files: list[str] = field(default_factory=list)
    indexes: list[str | None] = field(default_factory=list)  # one for each dump file
    page_props: str | None = None
    gold: str | None = None
    text_column: str | None = None
    strict: bool = True
    absent_mb: float = 0  # of a download, what is known to be missing

    @property
    def has_gold(self) -> bool:
        return self.kind != "documents" or self.gold is not None

    @property
    def code_pages(self) -> list[str]:
        return code_pages_of(self.language)

    def files_of(self, part: int) -> list[str]:
        return self.files[part * len(self.files) // self.parts : (part + 1) * len(self.files) // self.parts]


def find_corpora(settings: Settings) -> dict[str, Corpus]:
    """The downloads, then the local corpora. A local corpus named by a language code replaces that download."""
    corpora = {language: _download(language, settings) for language in settings.languages}
    corpora |= {name: _local(name, corpus, settings) for name, corpus in settings.corpora.items()}
    for name in settings.extended.train_with:
        if name not in corpora or not corpora[name].has_gold:
            raise InputError(f"extended.train_with: {name} is not a corpus that has gold. Name only those.")
    return corpora


def _shards(setting: int | str, gigabytes: float) -> int:
    if isinstance(setting, int):
        return setting
    rounds = math.ceil(gigabytes / LARGE_SHARD_GIGABYTES / _ROUND)
    wanted = max(math.ceil(gigabytes / SMALL_SHARD_GIGABYTES), 1)
    return min(1 << (wanted - 1).bit_length(), max(rounds, 1) * _ROUND)  # a power of two divides evenly among cores


def _download(language: str, settings: Settings) -> Corpus:
    gigabytes = (WIKIPEDIA_GIGABYTES | settings.download.gigabytes).get(language, _OTHER_WIKIPEDIA_GIGABYTES)
    shards = _shards(settings.shards, gigabytes)
    return Corpus(
        language, "download", f"The {language} Wikipedia", gigabytes, shards, shards, [*settings.gold.sources]
    )


def with_dump_size(corpus: Corpus, settings: Settings, *, ask: bool) -> Corpus:
    """A download, sized by its recorded dump or, with `ask`, by the mirror's. Its shards stay as they are."""
    if corpus.kind != "download":
        return corpus
    from abbrmine.download.wikipedia import download_size  # it is slow to import

    download, language = settings.download, corpus.language
    mirror = download.mirror if ask else None
    size = download_size(language, mirror=mirror, date=download.date, folder=download.folder, contact=download.contact)
    if size is None:
        return corpus
    text = size.dump / 1e9 * WIKIPEDIA_GIGABYTES.get(language, 1) / DUMP_GIGABYTES.get(language, 1)
    return replace(corpus, gigabytes=download.gigabytes.get(language, text), absent_mb=size.absent / 1e6)


def _local(name: str, corpus: LocalCorpus, settings: Settings) -> Corpus:
    for key in ("dump", "index", "page_props", "documents", "gold"):
        if (path := getattr(corpus, key)) and not Path(path).exists():
            raise InputError(
                f"corpora.{name}.{key}: {path} does not exist. Give a path from {Path.cwd()}, or a full one."
            )
    if not language_code(corpus.language):
        logger.warning(
            "corpora.%s.language: %s is no language code, so no language's data is used. Write one such as en or de.",
            name,
            corpus.language,
        )
    kind, source = ("dump", corpus.dump) if corpus.dump else ("documents", corpus.documents or "")
    # What the run writes is no document, and a gold file among the documents would leak its labels.
    ours = [
        "results",
        settings.download.folder,
        settings.judging.folder,
        settings.dictionary.reviews,
        *filter(None, [corpus.gold]),
    ]
    ours = [path for path in ours if Path(path).resolve() != Path(source).resolve()]
    files = _dumps(Path(source)) if kind == "dump" else find_files([source], exclude=ours).files
    if not files:
        wanted = "MediaWiki .xml files" if kind == "dump" else "files in a format that docs/input.md lists"
        raise InputError(f"corpora.{name}.{kind}: {source} has no {wanted}, so the corpus is empty. Add some.")
    if corpus.index and len(files) > 1:
        raise InputError(
            f"corpora.{name}.index goes with a single dump file. Keep each part's index beside it instead."
        )
    indexes = [corpus.index or _index_beside(file) for file in files] if kind == "dump" else []
    # Text packs to about a quarter of its size, and is about a quarter of a dump's XML.
    size = sum(file.stat().st_size * (4 if file.suffix.lower() in COMPRESSED else 1) for file in files)
    gigabytes = size / (4e9 if kind == "dump" else 1e9)
    shards = _shards(corpus.shards or settings.shards, gigabytes)
    parts = shards if any(indexes) else min(shards, len(files))
    sources: list[str] = [*(corpus.gold_sources or settings.gold.sources)]
    paths = list(map(str, files))
    given = corpus.model_dump(include={"page_props", "gold", "text_column", "strict"})
    return Corpus(corpus.language, kind, source, gigabytes, shards, parts, sources, paths, indexes, **given)


def _dumps(source: Path) -> list[Path]:
    if not source.is_dir():
        return [source]
    visible = (file for file in source.rglob("*") if not any(part[0] == "." for part in file.relative_to(source).parts))
    return dump_order([file for file in visible if is_dump(file.name) and file.is_file()])


def _index_beside(dump: Path) -> str | None:
    name = index_name(dump.name)
    return str(dump.with_name(name)) if name and dump.with_name(name).is_file() else None
