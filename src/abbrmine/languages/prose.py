"""How each language's prose defines an abbreviation. A language's `prose.toml` may have:

- `articles`, `prepositions` (with other small words), `conjunctions`, and `numbers` from two to nine;
- `particles`: other frequent words, by which a text is known to be in this language;
- `stand_ins`: a character, and then the words that it stands for without being their initial;
- `generic_nouns`: words that may follow a name without being part of it, as in "heat pump *system* (HP)";
- `cues_before_short`: "long form, *hereafter* SF"; `weak_cues_before_short`: "long form, *or* SF";
- `cues_before_long`: "SF *stands for* long form";
- `cues_after_short`: "SF *for short*"; `cues_after_long`: "SF は long form *の略*";
- `fillers`: words that may stand around a cue, as in "*often* abbreviated *as the* SF";
- `languages`, `acronym_nouns` and other `remark_words`: "long form (SF, *after* its *Spanish* *initials*)";
- `oblique_endings`: endings of a phrase's first word that suggest it is not in its citation form.
"""

from collections import defaultdict
from functools import cache

from abbrmine.languages import codes_with, joined_data, language_code

DATA_FILES = ("*/prose.toml",)
_SMALL = ("articles", "prepositions", "conjunctions")
_CODES = codes_with("prose.toml")


def known_language(language: str | None) -> str | None:
    code = language_code(language)
    return code if code in _CODES else None


@cache
def prose_data(code: str | None) -> defaultdict[str, list[str]]:
    """A language's words with those of English, which all text quotes. Without a language, those of every one."""
    return defaultdict(list, joined_data("prose.toml", *(dict.fromkeys([code, "en"]) if code else _CODES)))


@cache
def small_words(language: str | None) -> frozenset[str]:
    data = prose_data(known_language(language))
    return frozenset(word for kind in _SMALL for word in data[kind])


def own_small_words(code: str) -> frozenset[str]:
    """Without those of English, and with its particles. They tell a text's language."""
    data = joined_data("prose.toml", code)
    return frozenset(word for kind in (*_SMALL, "particles") for word in data.get(kind, ()))
