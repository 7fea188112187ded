"""Which scripts do without spaces, or without capitals and word edges to go by."""

import re

import regex

# Scripts written without spaces between words, for a character class of `regex`. ICU segments them by dictionary.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ーｰﾞﾟ\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
UNSPACED_RUN = regex.compile(rf"([{UNSPACED}][{UNSPACED}\u3099\u309a]*)")
_MAYBE_UNSPACED = re.compile("[\u0e00-\u19ff\u2e80-\U0003ffff]")  # several times faster than the exact test

# Chinese, Japanese and Korean start here in Unicode, with their punctuation and full-width forms.
FIRST_CJK = 0x2E80
_FIRST_CJK = chr(FIRST_CJK)
CJK = f"{_FIRST_CJK}-\U0003ffff"  # for a character class

# Chinese and Japanese letters and marks, which take two columns and have no space beside them.
_FULL_WIDTH = "\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U0003ffff"
_TAKES_NO_SPACE = regex.compile(f"[{_FULL_WIDTH}{UNSPACED}]")
_WIDE = re.compile(f"[{_FULL_WIDTH}\uac00-\ud7af]")


def may_be_unspaced(text: str) -> bool:
    """A quick test for a long text, which errs only towards yes."""
    return not text.isascii() and _MAYBE_UNSPACED.search(text) is not None


def is_unspaced(text: str) -> bool:
    """Whether any of `text` is in a script that does not separate its words."""
    return not text.isascii() and UNSPACED_RUN.search(text) is not None


def takes_no_space(character: str) -> bool:
    """Whether a line that breaks beside `character` had no space there: it is unspaced, or a full-width mark."""
    return not character.isascii() and _TAKES_NO_SPACE.match(character) is not None


def starts_cjk(text: str) -> bool:
    return text >= _FIRST_CJK


def columns(line: str) -> int:
    """The width of a line in a fixed font."""
    return len(line) if line.isascii() else len(line) + len(_WIDE.findall(line))
