"""What looks like an abbreviation and is none: numerals, placeholders, part numbers, and words in capitals."""

from functools import cache, lru_cache
from pathlib import Path

import regex

from abbrmine.languages import language_code
from abbrmine.storage.files import read_json

DATA_FILES = ("weights/words.json",)
WORDS = Path(__file__).parent / DATA_FILES[0]
MAX_LETTERS = 8  # of an abbreviation that nothing defines

_SHAPE = regex.compile(r"(?=\p{L})(?=.*\p{Lu}.*\p{Lu})[\p{L}\p{N}&]{2,10}")
_NO_ABBREVIATION = regex.compile(
    r"""X{0,3}(?:IX|IV|V?I{0,3})$     # a Roman numeral
    | .*\d\d                          # a part number or a hexadecimal one
    | .*(.)\1{3} | .*XXX | .*([XYN])\2$(?<!^[^XYN].*) | [XYZ]+$  # a placeholder
    | .*\p{Ll}{3}(?<!^\p{Ll}+)       # a name with a capital inside
    """,
    regex.VERBOSE,
)
_MIN_PART = 4  # letters of a word that makes a compound with anything, as NAME does in VRFNAME
_LONG_WORD = 6  # letters, which spell an ordinary word only if they are that word
_NO_VOWEL = regex.compile("[B-DF-HJ-NP-TV-XZ]{3}")
_VOWEL = regex.compile("(?i)[aeiouyà-æè-ïò-öù-üаеёиоуыэюя]")
_CAPITALISED_PART = regex.compile(r"\p{Lu}\p{Ll}{2}")
_MOSTLY = 0.5
_HARDLY = 0.2
_FEW_PLURALS = 0.05


class Words:
    """How the corpora behind the general dictionary write a word; see weights/README.md."""

    def __init__(self, stored: dict[str, dict[str, str]]) -> None:
        self.ordinary = {code: frozenset(words.split()) for code, words in stored["ordinary"].items()}
        self.any_ordinary = frozenset[str]().union(*self.ordinary.values())
        self.common = {code: frozenset(shorts.split()) for code, shorts in stored["common"].items()}
        self.shouted = {code: frozenset(words.split()) for code, words in stored["shouted"].items()}


@cache
def shipped_words() -> Words:
    return Words(read_json(WORDS, "words"))


@lru_cache(1 << 16)
def is_shaped(form: str) -> bool:
    """Whether a word, without its dots and plural, has the look of an abbreviation."""
    if not _SHAPE.fullmatch(form) or sum(map(str.isalpha, form)) > MAX_LETTERS:
        return False
    return not _NO_ABBREVIATION.match(form)


def is_common(form: str, language: str | None) -> bool:
    """Whether many documents use it as an abbreviation."""
    return any(form in shipped_words().common.get(code, ()) for code in _codes(language))


def is_ordinary(word: str, language: str | None) -> bool:
    return any(word.lower() in shipped_words().ordinary.get(code, ()) for code in _codes(language))


def is_word(form: str, language: str | None, *, in_capitals: float, uses: int, plurals: int) -> bool:
    """Whether a shaped form is a word in capitals. `in_capitals` is the share of its spellings that are so."""
    words = shipped_words()
    if is_common(form, language):
        return False
    if len(form) >= _LONG_WORD and is_ordinary(form, language):
        return True
    if any(form in words.shouted.get(code, ()) for code in _codes(language)) or _is_compound(form.lower()):
        return True
    if _NO_VOWEL.fullmatch(form):  # as PHP, however often a file's name has it in small letters
        return False
    if plurals > _FEW_PLURALS * uses and (in_capitals > _FEW_PLURALS or not is_ordinary(form, language)):
        return False
    if is_ordinary(form, language):  # a name such as CARE is used again and again, and seldom as the word
        return in_capitals < _MOSTLY or uses < 2
    return in_capitals < (_MOSTLY if form.lower() in words.any_ordinary else _HARDLY * (len(form) >= _MIN_PART))


@lru_cache(1 << 16)
def reads_as_word(short: str) -> bool:
    """Whether a defined short form is spelled like a letter or a word of any language, as A, God and "so" are."""
    if len(short) == 1:
        return short.lower() != short.upper()
    is_spoken = _VOWEL.search(short) and short[1:].islower()
    return bool(is_spoken) and short.lower() in shipped_words().any_ordinary


def is_name(spelling: str, language: str | None) -> bool:
    """Whether a whole word is part of it, as in NetBSD and SetEnv."""
    parts = _CAPITALISED_PART.findall(spelling)
    return any(is_ordinary(part, language) for part in parts) and not is_common(spelling, language)


def _is_compound(word: str) -> bool:
    english = shipped_words().ordinary["en"]
    return (
        any(
            (word[cut:] in english and len(word) - cut >= _MIN_PART) or (word[:cut] in english and cut >= _MIN_PART)
            for cut in range(2, len(word) - 1)
        )
        and word not in english
    )


def _codes(language: str | None) -> tuple[str, ...]:
    """All text quotes English."""
    return language_code(language), "en"
