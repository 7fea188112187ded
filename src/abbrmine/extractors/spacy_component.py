"""A spaCy component that fills `doc._.abbreviations` and `span._.long_form`, as scispaCy's detector does.

Installing abbrmine registers it, so `nlp.add_pipe("abbrmine")` needs no import. Only character offsets are stored in
the Doc, which therefore stays serialisable, works with `n_process`, and may be retokenised or joined to others.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span

import abbrmine
from abbrmine.extractors.api import extract
from abbrmine.extractors.definition import Definition
from abbrmine.text.scripts import CJK

# In user_data, under a key of this form, spaCy moves a span's offsets when it joins or cuts documents. The value has
# the long form's offsets from the mention's start, which no move changes; or the long form itself.
_KEY = "._.", "abbrmine_long_form"
_FIRST_RELEASE_KEY = "abbrmine"  # for each mention's first token, its end and its long form's range of tokens
_FIELDS = tuple(f"{form}_{part}" for form in ("short", "long") for part in ("text", "start", "end"))


class Mention(Span):
    """A Span that also reads as the dict that scispaCy gives with `make_serializable`."""

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, str):
            return super().__getitem__(key)
        if key not in _FIELDS:
            raise KeyError(key)
        form, _, part = key.partition("_")
        return getattr(self if form == "short" else _long_form(self), part)

    def __contains__(self, key: object) -> bool:
        return key in _FIELDS if isinstance(key, str) else key in list(self)

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in _FIELDS else default

    def keys(self) -> tuple[str, ...]:
        return _FIELDS

    def items(self) -> list[tuple[str, Any]]:
        return [(key, self[key]) for key in _FIELDS]


def _data(doc: Doc) -> dict[Any, Any]:
    return doc.user_data  # whose keys spaCy's stubs take for strings


def _stored(doc: Doc) -> Iterator[tuple[int, int]]:
    """The mentions' characters. A Doc that was cut from a longer one may hold those outside it too."""
    for key in _data(doc):
        if isinstance(key, tuple) and key[:2] == _KEY:
            yield key[2], key[3]


def _tokens(doc: Doc, start: int, end: int) -> Span | None:
    inside = start >= 0 and len(doc) and end <= doc[-1].idx + len(doc[-1])
    return doc.char_span(start, end, alignment_mode="expand") if inside else None


def _abbreviations(doc: Doc) -> list[Span]:
    ranges = {(int(start), end) for start, (end, _, _) in _data(doc).get(_FIRST_RELEASE_KEY, {}).items()}
    spans = (_tokens(doc, *characters) for characters in _stored(doc))
    ranges |= {(span.start, span.end) for span in spans if span is not None and _long_form(span) is not None}
    return [Mention(doc, start, end) for start, end in sorted(ranges)]


def _long_form(span: Span) -> Span | None:
    doc = span.doc
    end, long_start, long_end = _data(doc).get(_FIRST_RELEASE_KEY, {}).get(str(span.start), (None, 0, 0))
    if end == span.end:
        return doc[long_start:long_end]
    characters = span.start_char, span.end_char
    if (*_KEY, *characters) not in _data(doc):  # its token may since have been merged with others
        within = (each for each in _stored(doc) if span.start_char <= each[0] and each[1] <= span.end_char)
        characters = next((each for each in within if _is_all_of(span, *each)), characters)
    offsets = _data(doc).get((*_KEY, *characters))
    if isinstance(offsets, str):  # a meaning from a dictionary, which the text does not hold
        words = offsets.split()
        return Doc(doc.vocab, words=words, spaces=[*[True] * (len(words) - 1), False])[:]
    return _tokens(doc, characters[0] + offsets[0], characters[0] + offsets[1]) if offsets else None


def _is_all_of(span: Span, start: int, end: int) -> bool:
    tokens = _tokens(span.doc, start, end)
    return tokens is not None and (tokens.start, tokens.end) == (span.start, span.end)


def register_extensions() -> None:
    Doc.set_extension("abbreviations", getter=_abbreviations, force=True)
    Span.set_extension("long_form", getter=_long_form, force=True)


@Language.factory(
    "abbrmine",
    default_config={
        "method": "extended",
        "make_serializable": True,
        "resolve": False,
        "dictionary": [],
        "general": True,
    },
)
def make_detector(
    nlp: Language,
    name: str,
    method: str,
    make_serializable: bool,
    resolve: bool = False,
    dictionary: str | list[str] | None = None,
    general: bool = True,
) -> Callable[[Doc], Doc]:
    """`make_serializable` is scispaCy's setting. It changes nothing, as a mention can always be read both ways.

    With `resolve`, or the path of a `dictionary`, mentions that the text does not define get a meaning too.
    """
    register_extensions()
    paths = [dictionary] if isinstance(dictionary, str) else dictionary or []
    return Detector(nlp.lang, method, Resolver(nlp.lang, paths, general) if resolve or paths else None)


class Resolver:
    """It holds only paths until it is called, so that `n_process` can send it to workers."""

    def __init__(self, language: str | None, paths: list[str], general: bool) -> None:
        self.language, self.paths, self.general = language, paths, general

    def __call__(self, text: str) -> Iterator[tuple[tuple[int, int], str]]:
        for use in abbrmine.resolve(
            text, dictionary=list(map(_dictionary, self.paths)), general=self.general, lang=self.language
        ):
            if use.long is not None and use.source != "text":
                yield use.span, use.long


@cache
def _dictionary(path: str) -> Any:
    return abbrmine.Dictionary.load(path)


class Detector:
    def __init__(self, language: str | None, method: str, resolver: Resolver | None = None) -> None:
        self.language = language
        self.method = method
        self.resolver = resolver

    def __call__(self, doc: Doc) -> Doc:
        for key in [_FIRST_RELEASE_KEY, *((*_KEY, *characters) for characters in _stored(doc))]:
            _data(doc).pop(key, None)
        for (start, end), found in self._mentions(doc.text):
            if (start, end) == found.short_span or doc.char_span(start, end) is not None:
                _data(doc)[*_KEY, start, end] = [offset - start for offset in found.long_span]
        for span, long in self.resolver(doc.text) if self.resolver else ():
            if doc.char_span(*span) is not None:
                _data(doc).setdefault((*_KEY, *span), long)
        return doc

    def _mentions(self, text: str) -> Iterator[tuple[tuple[int, int], Definition]]:
        """Each mention takes the latest definition before it, or else the first."""
        defined: defaultdict[str, list[Definition]] = defaultdict(list)
        for found in extract(text, lang=self.language, method=self.method):
            defined[text[slice(*found.short_span)]].append(found)
        shorts = "|".join(map(re.escape, sorted(defined, key=len, reverse=True)))
        for match in re.finditer(rf"(?<![^\W{CJK}])(?:{shorts})(?![^\W{CJK}])", text) if defined else ():
            definitions = defined[match[0]]
            before = bisect_right(definitions, match.start(), key=lambda each: each.short_span[0])
            yield match.span(), definitions[max(before - 1, 0)]
