"""What differs by language, as data: a folder named by each language's code, and `common/`.

`wiki.toml` has its wiki markup, `prose.toml` its ways of defining, and `files.toml` what its users' files hold.
"""

import tomllib
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


def language_code(language: str | None) -> str:
    """The "de" of "DE-ch", or nothing for what is no code."""
    code = (language or "").replace("_", "-").partition("-")[0].strip().lower()
    return code if code.isalpha() and len(code) <= 3 else ""


def codes_with(name: str) -> list[str]:
    """The folders that have the file `name`."""
    return sorted(path.parent.name for path in FOLDER.glob(f"*/{name}"))


def joined_data(name: str, *codes: str) -> dict[str, Any]:
    """The file `name` of each of those folders that has one, with the lists and tables of equal keys joined."""
    data: dict[str, Any] = {}
    for path in (FOLDER / code / name for code in codes):
        for key, value in tomllib.loads(path.read_text(encoding="utf-8")).items() if path.is_file() else ():
            data[key] = data.get(key, {}) | value if isinstance(value, dict) else data.get(key, []) + value
    return data
