"""The general dictionary that comes with the package; weights/README.md is its card."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow.compute as pc

from abbrmine.languages import language_code
from abbrmine.languages.prose import own_small_words
from abbrmine.senses.inventory import Inventory
from abbrmine.storage.schemas import GENERAL
from abbrmine.storage.tables import read_table

DATA_FILES = ("weights/*.parquet",)
FOLDER = Path(__file__).parent / "weights"
SOURCE = "general"
LANGUAGES = ("en", "de", "fr", "it", "es", "ru", "ja")

COMMON = 3  # documents that spell out one meaning, for a short form to be an abbreviation wherever it stands
USUAL = 3  # lists that have a meaning, for it to get a part of the unexplained documents, as SQL's does
# Counted as documents: each list that has a meaning, and the meanings that other texts have and these sources lack.
_LISTED, _ELSEWHERE, _ELSEWHERE_OF_TWO_LETTERS = 0.5, 1, 6
# Most of the corpora's unexplained documents have a known meaning that went unnoticed, so only a few count.
_OWN_UNEXPLAINED, _MAX_UNEXPLAINED = 0.25, 2
_LEAST_ODDS, _LEAST_ODDS_OF_LISTED = -2.0, -0.7  # a user's text is of another kind than those that taught the profiles
_MIN_SMALL_WORDS, _SECOND_LANGUAGE = 2, 0.5  # of a language, in a text; and against those of the commonest


@cache
def general_inventory(code: str) -> Inventory:
    table = read_table(FOLDER / f"{code}.parquet", GENERAL)
    documents, lists, unexplained = (table[name].to_numpy() for name in ("documents", "lists", "unexplained"))
    is_long = pc.utf8_length(table["short"]).to_numpy() > 2
    elsewhere = np.where(is_long, _ELSEWHERE, _ELSEWHERE_OF_TWO_LETTERS)
    is_usual = is_long & (lists >= USUAL) & (documents > 0)
    priors = {
        "documents": documents + _LISTED * lists + is_usual * np.sqrt(unexplained),
        "unexplained": np.minimum(_OWN_UNEXPLAINED * unexplained, _MAX_UNEXPLAINED * elsewhere) + elsewhere,
        "least_odds": np.where(documents > 0, _LEAST_ODDS, _LEAST_ODDS_OF_LISTED),
    }
    # Forms without the shape of an abbreviation, such as I/O, z. B. or 国連, are looked for only where they are common.
    common = table["short"].filter(table["defining"].to_numpy() >= COMMON).unique().to_pylist()
    mentioned = [short for short in common if not short.isalnum() or short.lower() == short.upper()]
    table = table.select(["short", "long", "terms", "weights"])
    for name, values in priors.items():
        table = table.append_column(name, [values])
    return Inventory(table, SOURCE, mentioned=mentioned, any_case=False)


def general_inventories(codes: list[str]) -> list[Inventory]:
    """Those of some languages, and then that of English, which all text quotes."""
    return [general_inventory(code) for code in dict.fromkeys([*codes, "en"]) if code in LANGUAGES]


def languages_of(language: str | None, count: Callable[[frozenset[str]], int]) -> list[str]:
    """The stated language, or else those whose small words a text has most of. `count` counts some words in it."""
    if code := language_code(language):
        return [code]
    counts = {code: count(words) for code, words in _telling_words().items()}
    least = max(_MIN_SMALL_WORDS, _SECOND_LANGUAGE * max(counts.values()))
    return [code for code in sorted(counts, key=lambda code: -counts[code]) if counts[code] >= least]


@cache
def _telling_words() -> dict[str, frozenset[str]]:
    """The small words that one language has and no other."""
    words = {code: own_small_words(code) for code in LANGUAGES}
    return {code: own.difference(*(words[other] for other in words if other != code)) for code, own in words.items()}
