"""`abbrmine.resolve` and `abbrmine.expand`. NumPy, Arrow and the general dictionary load on the first call."""

import os
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias

from abbrmine.senses.use import TEXT, Use
from abbrmine.text.keys import long_key, short_key

if TYPE_CHECKING:
    from abbrmine.glossary.dictionary import Dictionary

Dictionaries: TypeAlias = "Dictionary | Iterable[Dictionary] | None"
Model: TypeAlias = str | os.PathLike[str] | None

_POSSESSIVE = re.compile(r"['’]s\b|(?<=s)['’](?!\w)")


def resolve(
    text: str, *, dictionary: Dictionaries = None, general: bool = True, lang: str | None = None, encoder: Model = None
) -> list[Use]:
    """Return a `Use` for every mention of a short form in `text`, in order.

    The text's own definitions win. Then context and frequency choose among the meanings of each `dictionary`, in
    order, and of the `general` one. Without `lang`, the text's small words tell its language. `encoder` is the hub
    name or folder of a sentence encoder that helps to choose.
    """
    return [use for use, _ in _uses(text, dictionary, general, lang, encoder)]


def expand(
    text: str, *, dictionary: Dictionaries = None, general: bool = True, lang: str | None = None, encoder: Model = None
) -> str:
    """Return `text` with "SF (long form)" at the first use of each meaning that it does not itself define."""
    return spelled_out(text, _uses(text, dictionary, general, lang, encoder))


def spelled_out(text: str, uses: Iterable[tuple[Use, bool]]) -> str:
    """Program code and addresses stay as they are, and a possessive stays with its short form."""
    from abbrmine.text.forms import family

    pieces, reached, done = [], 0, set()
    for use, in_code in uses:
        if use.long is None or use.source == TEXT or in_code:
            continue
        if (meaning := (family(short_key(use.short)).upper(), long_key(use.long))) not in done:
            done.add(meaning)
            end = possessive.end() if (possessive := _POSSESSIVE.match(text, use.span[1])) else use.span[1]
            pieces += [text[reached:end], f" ({use.long})"]
            reached = end
    return "".join([*pieces, text[reached:]])


def _uses(text: str, given: Dictionaries, general: bool, lang: str | None, model: Model) -> list[tuple[Use, bool]]:
    from abbrmine.glossary.dictionary import Dictionary
    from abbrmine.senses.encoder import load_encoder
    from abbrmine.senses.resolving import Sources, resolve_uses

    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}; decode it first")
    is_one = isinstance(given, Dictionary) or not isinstance(given, Iterable)
    several = [] if given is None else [given] if is_one else list(given)
    inventories = [each.inventory for each in several if isinstance(each, Dictionary)]
    if len(inventories) < len(several):
        raise TypeError("dictionary must be a Dictionary, or several; open one with Dictionary.load(path)")
    encoder = None if model is None else load_encoder(os.fspath(model))
    return resolve_uses(text, Sources(inventories, general, encoder), lang)
