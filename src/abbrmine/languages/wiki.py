"""Each language's wiki markup. `common/wiki.toml` explains the keys."""

from functools import cache
from typing import Any

from abbrmine.languages import joined_data, language_code

DATA_FILES = ("*/wiki.toml",)


@cache
def wiki_data(language: str | None) -> dict[str, Any]:
    """The common data, extended by that of `language` if it has any."""
    return joined_data("wiki.toml", "common", language_code(language))
