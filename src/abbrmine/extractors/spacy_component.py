"""A spaCy component that fills `doc._.abbreviations` and `span._.long_form`, as scispaCy's detector does.

Installing abbrmine registers it, so `nlp.add_pipe("abbrmine")` needs no import. Only offsets are stored in the Doc,
which therefore stays serialisable and works with `n_process`.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable

from spacy.language import Language
from spacy.tokens import Doc, Span

from abbrmine.extractors.api import extract
from abbrmine.extractors.definition import Definition

_KEY = "abbrmine"  # in user_data: for each mention's first token, its end and its long form's range


def _abbreviations(doc: Doc) -> list[Span]:
    return [doc[int(start) : end] for start, (end, _, _) in doc.user_data.get(_KEY, {}).items()]


def _long_form(span: Span) -> Span | None:
    end, long_start, long_end = span.doc.user_data.get(_KEY, {}).get(str(span.start), (None, 0, 0))
    return span.doc[long_start:long_end] if end == span.end else None


def register_extensions() -> None:
    Doc.set_extension("abbreviations", getter=_abbreviations, force=True)
    Span.set_extension("long_form", getter=_long_form, force=True)


@Language.factory("abbrmine", default_config={"method": "extended", "make_serializable": True})
def make_detector(nlp: Language, name: str, method: str, make_serializable: bool) -> Callable[[Doc], Doc]:
    """`make_serializable` is scispaCy's setting. It is accepted and changes nothing."""
    register_extensions()
    return Detector(nlp.lang, method)


class Detector:
    def __init__(self, language: str | None, method: str) -> None:
        self.language = language
        self.method = method

    def __call__(self, doc: Doc) -> Doc:
        """Each mention takes the latest definition before it, or else the first."""
        text = doc.text
        defined: defaultdict[str, list[Definition]] = defaultdict(list)
        for found in extract(text, lang=self.language, method=self.method):
            defined[text[slice(*found.short_span)]].append(found)
        mentions = {}
        if defined:
            shorts = "|".join(map(re.escape, sorted(defined, key=len, reverse=True)))
            for match in re.finditer(rf"(?<![^\W\u2e80-\U0003ffff])(?:{shorts})(?![^\W\u2e80-\U0003ffff])", text):
                definitions = defined[match[0]]
                found = definitions[
                    max(bisect_right(definitions, match.start(), key=lambda each: each.short_span[0]) - 1, 0)
                ]
                short = doc.char_span(
                    *match.span(), alignment_mode="expand" if match.span() == found.short_span else "strict"
                )
                long = doc.char_span(*found.long_span, alignment_mode="expand")
                if short is not None and long is not None:
                    mentions[str(short.start)] = [short.end, long.start, long.end]
        doc.user_data[_KEY] = mentions
        return doc
