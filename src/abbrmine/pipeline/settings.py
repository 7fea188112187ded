"""The config file's schema. config.yaml explains each setting, and a test keeps the two in step."""

import datetime
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import regex
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PositiveInt,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from abbrmine.errors import InputError
from abbrmine.miner import MAX_PER_SHORT, MIN_SCORE
from abbrmine.pipeline.faults import describe_faults, list_faults


def _language(value: Any) -> Any:
    if value is False:  # how YAML reads Norwegian's code
        return "no"
    return value.strip().lower().replace("_", "-") if isinstance(value, str) else value


def _words(value: Any) -> Any:
    """A list of words may be typed as `de`, as `en, de`, or left blank."""
    return re.findall(r"[^\s,;]+", value or "") if isinstance(value, str | None) else value


def _date(value: Any) -> str:
    text = str(value).strip().lower()
    if text in ("newest", "latest", "none"):
        return "newest"
    if match := re.fullmatch(r"(\d{4})(?:(\d\d)(\d\d)|[-/.](\d\d?)[-/.](\d\d?))", text):
        with suppress(ValueError):
            return datetime.date(*(int(part) for part in match.groups() if part)).strftime("%Y%m%d")
    raise ValueError("write the year first, then the month and the day, as in 20261101 or 2026-11-01, or write newest")


def _path(value: Any) -> Any:
    if isinstance(value, str) and value.strip():
        return str(Path(os.path.expanduser(value.strip())))  # noqa: PTH111 (Path's own fails on an unknown ~name)
    return value


def _matching(pattern: str, remedy: str) -> AfterValidator:
    def check(value: str) -> str:
        if not regex.fullmatch(pattern, value):
            raise ValueError(remedy)
        return value

    return AfterValidator(check)


def _auto_or(number: str) -> WrapValidator:
    """One fault, in place of one for each side of the union."""

    def check(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
        try:
            return validate(value.strip().lower() if isinstance(value, str) else value)
        except ValidationError as error:
            raise ValueError(f"write auto, or {number}") from error

    return WrapValidator(check)


Language = Annotated[
    str,
    BeforeValidator(_language),
    _matching(r"[a-z]{2,12}(-[a-z0-9]{1,12}){0,2}", "write one language code, such as fr or zh-yue"),
]
Name = Annotated[str, _matching(r"\w[\w.-]*", "make the name of letters, digits, _, . and -, such as my-papers")]
Address = Annotated[str, _matching(r"(?s)https?://.*", "write an address that starts with https:// or http://")]
Contact = Annotated[str, _matching(r"[ -~]*", "write an email address or URL on one line, in unaccented Latin letters")]
FilePath = Annotated[str, BeforeValidator(_path), Field(min_length=1)]
Sources = Annotated[list[Literal["redirects", "disambiguation", "links"]], BeforeValidator(_words), Field(min_length=1)]
Shards = Annotated[Annotated[int, Field(ge=1, le=1000)] | Literal["auto"], _auto_or("a whole number from 1 to 1000")]
Share = Annotated[float, Field(ge=0, le=1)]
System = Literal[
    "schwartz_hearst", "candidate_system_2", "candidate_scores", "word_embeddings", "alignment", "extended"
]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, values: Any) -> Any:
        for key in values if isinstance(values, Mapping) else ():
            if key not in cls.model_fields:
                close = get_close_matches(str(key).lower(), cls.model_fields, n=1)
                remedy = f"Did you mean {close[0]}?" if close else f"Use one of {', '.join(cls.model_fields)}."
                if re.search(r"[:=]", str(key)):
                    remedy = "Write `key: value`, with a space after the colon."
                elif str(key)[:1].isspace():
                    remedy = "Indent it with ordinary spaces."
                raise ValueError(f"unknown key {key}. {remedy}")
        return {} if values is None else values


class LocalCorpus(Section):
    language: Language
    dump: FilePath | None = None
    index: FilePath | None = None
    page_props: FilePath | None = None
    documents: FilePath | None = None
    gold: FilePath | None = None
    gold_sources: Sources | None = None
    shards: Shards | None = None
    text_column: Annotated[str, Field(min_length=1)] | None = None
    strict: bool = True

    @model_validator(mode="after")
    def _one_input(self) -> Self:
        if (self.dump is None) == (self.documents is None):
            raise ValueError("give either dump or documents")
        if self.documents and (self.index or self.page_props or self.gold_sources):
            raise ValueError("index, page_props and gold_sources go with dump, not with documents")
        if self.dump and (self.text_column or not self.strict):
            raise ValueError("text_column and strict go with documents, not with dump")
        if self.gold and self.gold_sources:
            raise ValueError("a gold file replaces the dump's gold, so give either gold or gold_sources")
        return self


class Download(Section):
    mirror: Address = "https://dumps.wikimedia.org"
    date: Annotated[str, BeforeValidator(_date)] = "newest"
    folder: FilePath = "downloads"
    contact: Annotated[Contact, BeforeValidator(lambda value: value or "")] = ""
    retries: Annotated[int, Field(ge=0)] = 8
    backoff: Annotated[float, Field(ge=0)] = 5.0
    gigabytes: Annotated[dict[Language, Annotated[float, Field(gt=0)]], BeforeValidator(lambda value: value or {})] = {}


class Gold(Section):
    sources: Sources = ["redirects", "disambiguation"]


class Candidates(Section):
    passage_words: Annotated[int, Field(ge=20)] = 10_000
    near_similarity: Share = 0.25
    far_similarity: Share = 0.5
    threshold: Annotated[float, Field(ge=0)] = 0.05
    max_per_short: PositiveInt = 100


class Vocabulary(Section):
    min_count: PositiveInt = 5
    max_words: PositiveInt = 1_000_000


class Cbow(Section):
    dimensions: PositiveInt = 300
    window: PositiveInt = 5
    epochs: Annotated[PositiveInt | Literal["auto"], _auto_or("a whole number greater than 0")] = "auto"
    threads: PositiveInt = 16


class Lsa(Section):
    dimensions: PositiveInt = 300
    passes: Annotated[int, Field(ge=2)] = 3


class Alignment(Section):
    budget: PositiveInt = 4096
    max_pairs: Annotated[int, Field(ge=100)] = 100_000


class Combiner(Section):
    inverse_penalty: Annotated[float, Field(gt=0)] = 1.0


class Extended(Section):
    max_per_short: Annotated[int, Field(ge=1, le=2000)] = MAX_PER_SHORT
    from_shipped: bool = True
    train_with: Annotated[list[str], BeforeValidator(_words)] = []
    max_pairs: Annotated[int, Field(ge=1000)] = 500_000


class Evaluation(Section):
    samples: Annotated[int, Field(ge=20)] = 1000


class Judging(Section):
    systems: Annotated[list[System], BeforeValidator(_words)] = ["candidate_scores", "alignment"]
    levels: PositiveInt = 10
    pairs_per_level: PositiveInt = 20
    folder: FilePath = "judged"


class Dictionary(Section):
    min_score: Share = MIN_SCORE
    reviews: FilePath = "reviews"
    references: Annotated[
        list[FilePath], BeforeValidator(lambda value: [value] if isinstance(value, str) else value or [])
    ] = []
    general: bool = True


class Svm(Section):
    labelled: dict[Name, FilePath | None] = {"ab3p": "public", "bioadi": "public"}
    mirror: Address = (
        "https://raw.githubusercontent.com/JoaoLMPereira/acx-acronym-expander/"
        "4438525cb69df9f923b1331757a0d38a0dea2396/data"
    )
    inverse_penalty: Annotated[float, Field(gt=0)] = 1.0

    @model_validator(mode="after")
    def _sets_exist(self) -> Self:
        for name, path in self.labelled.items():
            if path == "public" and name not in ("ab3p", "bioadi"):
                raise ValueError(f"only ab3p and bioadi are public; give labelled.{name} a file")
            if path not in (None, "public") and not Path(str(path)).is_file():
                raise ValueError(f"labelled.{name}: {path} does not exist. Give a path from {Path.cwd()}")
        return self


class Settings(Section):
    languages: Annotated[list[Language], BeforeValidator(_words)] = ["en", "de", "fr", "it", "es", "ru", "ja"]
    corpora: Annotated[
        dict[Annotated[Name, BeforeValidator(lambda name: "no" if name is False else name)], LocalCorpus],
        BeforeValidator(lambda value: value or {}),
    ] = {}
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 0
    shards: Shards = "auto"
    download: Download = Download()
    gold: Gold = Gold()
    candidates: Candidates = Candidates()
    vocabulary: Vocabulary = Vocabulary()
    cbow: Cbow = Cbow()
    lsa: Lsa = Lsa()
    alignment: Alignment = Alignment()
    combiner: Combiner = Combiner()
    extended: Extended = Extended()
    evaluation: Evaluation = Evaluation()
    judging: Judging = Judging()
    dictionary: Dictionary = Dictionary()
    svm: Svm = Svm()


def load_settings(config: Mapping[str, Any]) -> Settings:
    try:
        return Settings.model_validate(config)
    except ValidationError as error:
        raise InputError(list_faults(describe_faults(error))) from error


def find_faults(config: Mapping[str, Any]) -> list[str]:
    try:
        Settings.model_validate(config)
    except ValidationError as error:
        return describe_faults(error)
    return []
