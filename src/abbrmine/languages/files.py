"""What users' files and sheets hold in each language. `common/files.toml` explains the keys."""

from functools import cache

from abbrmine.languages import codes_with, joined_data, language_code

DATA_FILES = ("*/files.toml",)


@cache
def code_pages_of(language: str | None) -> list[str]:
    pages: list[str] = joined_data("files.toml", language_code(language)).get("code_pages", [])
    return pages


@cache
def sheet_words() -> dict[str, list[str]]:
    """Those of every language: a sheet need not be in the language of the documents."""
    return joined_data("files.toml", *codes_with("files.toml"))
