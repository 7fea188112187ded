"""What differs by language, as data: `common.toml`, plus one file named after each language's code."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

DATA_FILES = ("*.toml",)
_FOLDER = Path(__file__).parent


def language_data(language: str | None) -> dict[str, Any]:
    """The common data, extended by that of `language`. A language without a file gets the common data alone."""
    return _load(language_code(language))


def language_code(language: str | None) -> str:
    """The "de" of "DE-ch", or nothing for what is no code."""
    code = (language or "").replace("_", "-").partition("-")[0].strip().lower()
    return code if code.isalpha() and len(code) <= 3 else ""


@cache
def _load(code: str) -> dict[str, Any]:
    data = tomllib.loads((_FOLDER / "common.toml").read_text(encoding="utf-8"))
    path = _FOLDER / f"{code}.toml"
    if path.is_file():
        for key, value in tomllib.loads(path.read_text(encoding="utf-8")).items():
            data[key] = data[key] | value if isinstance(value, dict) else data[key] + value
    return data
