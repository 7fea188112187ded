"""The default extractor as a generator."""

import re
from collections import Counter

import pyarrow as pa

from abbrmine.compute.small_jobs import SMALL_CHARACTERS
from abbrmine.extractors.definition import Definition, define
from abbrmine.extractors.neural.cues import cues_for
from abbrmine.extractors.neural.extract import stated_definitions
from abbrmine.extractors.neural.network import generator_network
from abbrmine.extractors.neural.scanning import scanning_cues_for
from abbrmine.languages.prose import known_language, small_words
from abbrmine.storage.schemas import PLACE, SIGHTINGS
from abbrmine.storage.tables import from_rows
from abbrmine.text.blocks import Block
from abbrmine.text.keys import long_key, short_key

THRESHOLD = 0.15  # well below the extractor's own: the rest of the corpus may bear a doubtful definition out
_COLUMNS = (
    "short",
    "key",
    "long",
    "defined",
    "defined_confidence",
    "bracketed",
    "reversed",
    "symbols",
    "confidence",
    "rank",
)
_OPENING = re.compile(r"[\s\"'”»」』]*[(（]\s*")
_CLOSING = re.compile(r"[\"'”»」』]?\s*[)）]")
_SYMBOLS = re.compile(r"[_<>=\\{}\[\]$*^+|#~]|\w\(")  # of program code and formulas
_AROUND = 60  # characters
_CODE = re.compile(r"[_@<=\\{}]|://|\(\)")
_WORD = re.compile(r"\w+")
_QUOTES = re.compile('["“”„«»「」『』]')


def definition_rows(block: Block, language: str | None) -> pa.Table:
    rows, code = [], known_language(language)
    cues = scanning_cues_for(code) if len(block.tokens) > SMALL_CHARACTERS else cues_for(code)
    for document, text in enumerate(block.texts(), block.first_document):
        for found in stated_definitions(text, code, generator_network(), THRESHOLD, cues):
            found = _without_lead_in(found, text, language)
            short, long = short_key(found.short), _without_stray_quotes(found.long)
            key = long_key(long)
            if key != long_key(short) and any(map(str.isalnum, key)) and not _CODE.search(f"{short} {long}"):
                first, second = sorted([found.short_span, found.long_span])
                bracketed = _OPENING.fullmatch(text, first[1], second[0]) and _CLOSING.match(text, second[1])
                symbols = len(_SYMBOLS.findall(text, max(first[0] - _AROUND, 0), second[1] + _AROUND))
                layout = int(bool(bracketed)), int(first == found.short_span), symbols
                findings = 1, round(1000 * found.score), *layout, found.score, -found.score
                rows.append((short, key, long, *findings, document, *found.short_span, *found.long_span))
    return from_rows(rows, pa.schema(map(SIGHTINGS.field, (*_COLUMNS, *PLACE))))


def _without_lead_in(found: Definition, text: str, language: str | None) -> Definition:
    """Cut "Gründung der Deutschen Friedensunion (DFU)" after its article: where nouns have capitals, all looks a name.

    The rest must spell the short form and start with its first letter, and the words before it must be of no use.
    """
    letters, small = [letter for letter in found.short.lower() if letter.isalpha()], small_words(language)
    if found.short_span < found.long_span or len(letters) < 3:
        return found
    words = list(_WORD.finditer(text, *found.long_span))
    initials = [word[0][0].lower() if word[0] not in small else "" for word in words]
    for at in range(len(words) - 2, 1, -1):
        if initials[at] == letters[0] and not initials[at - 1]:
            rest = iter(text[words[at].start() : found.long_span[1]].lower())
            if all(letter in rest for letter in letters) and _used(letters, initials[at:]) == _used(letters, initials):
                return define(text, found.short_span, (words[at].start(), found.long_span[1]), found.score)
    return found


def _used(letters: list[str], initials: list[str]) -> int:
    return (Counter(letters) & Counter(initials)).total()


def _without_stray_quotes(long: str) -> str:
    """A span may start or end inside a quotation."""
    bare, quotes = _QUOTES.subn("", long)
    return " ".join(bare.split()) if quotes % 2 else long
