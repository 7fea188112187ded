"""One language's wiki markup, compiled from its data file."""

import re
from collections.abc import Iterable
from functools import lru_cache

from abbrmine.languages.wiki import wiki_data

_REDIRECT = r"\s*+[#＃](?:{})\s*+:?\s*+\[\[([^\[\]|]*+)"
ANY_REDIRECT = re.compile(_REDIRECT.format(r"\w++"))  # for a page already known to be one, in any language
_IMAGE_SETTING = r"\d*(?:x\d+)?\s*(?:px|пкс|ピクセル)|[\w-]+\s*=.*|(?:{})[ _][\d.,]+"
_SWITCH_SHAPE = r"__[^\W\da-z_]++(?:_[^\W\da-z_]++){0,4}__"


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


def _wildcards(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(re.escape(pattern).replace(r"\*", "(.+)") for pattern in patterns) or "(?!)")


class Markup:
    def __init__(self, language: str | None, namespaces: tuple[tuple[int, str], ...] = ()) -> None:
        data = wiki_data(language)

        def names(key: str, number: int) -> frozenset[str]:
            return frozenset([*data[key], *(name.lower() for each, name in namespaces if each == number)])

        self.files = names("file_namespaces", 6)
        self.categories = names("category_namespaces", 14)
        self._templates = names("template_namespaces", 10)
        self.namespaces = self.files | self.categories | self._templates | {*data["other_namespaces"]}
        self.namespaces |= {name.lower() for number, name in namespaces if number and name}
        self.captioned_options = frozenset(data["captioned_image_options"])
        self.image_options = self.captioned_options | {*data["image_options"]}
        self.image_setting = re.compile(_IMAGE_SETTING.format(_any_of(data["numbered_image_options"])), re.DOTALL)
        self.switch = re.compile(f"(?=[_＿])(?:(?i:{_any_of(data['switches'])})|{_SWITCH_SHAPE})")
        self.see_also = frozenset(data["see_also"])
        self.language_labels: dict[str, str] = data["language_labels"]
        self.redirect = re.compile(_REDIRECT.format(_any_of(data["redirect"])), re.IGNORECASE)
        self._layouts: dict[str, str] = data["templates"]
        self._families = [(_wildcards([name]), layout) for name, layout in self._layouts.items() if "*" in name]
        self._suffixes = tuple(data["disambiguation_suffixes"])
        self._words: list[str] = data["disambiguation_words"]
        self._disambiguation = _wildcards(data["disambiguation_templates"])
        self._not_disambiguation = _wildcards(data["not_disambiguation_templates"])
        # The same few thousand names come up on every page.
        self.layout = lru_cache(50_000)(self._layout)
        self._marks_disambiguation = lru_cache(50_000)(self._is_disambiguation_template)

    def template_name(self, written: str) -> str:
        """A template's name without its namespace or stray spacing, in the case in which it was written."""
        prefix, colon, rest = written.partition(":")
        name = rest if colon and prefix.strip().lower() in self._templates else written
        return " ".join(name.replace("_", " ").split())

    def _layout(self, written: str) -> tuple[str, str] | None:
        """The layout of a template that shows text, and the part of its name that `*` matched."""
        name = self.template_name(written)
        if (layout := self._layouts.get(name.lower())) is not None:
            return layout, ""
        for pattern, layout in self._families:
            if match := pattern.fullmatch(name.lower()) or pattern.fullmatch(name):
                code = match[1].lower().partition("-")[0]
                if "{language}" not in layout or (len(code.rstrip("2i")) <= 3 and code.isalnum()):
                    return layout, code
        return None

    def _is_disambiguation_template(self, written: str) -> bool:
        name = self.template_name(written).lower()
        return bool(self._disambiguation.fullmatch(name)) and not self._not_disambiguation.fullmatch(name)

    def is_disambiguation(self, title: str, expanded: str, templates: Iterable[str]) -> bool:
        """Guess from the page alone, for dumps that come without page properties."""
        return (
            title.endswith(self._suffixes)
            or any(map(self._marks_disambiguation, templates))
            or any(word in expanded for word in self._words)
        )


@lru_cache(64)
def markup_for(language: str | None, namespaces: tuple[tuple[int, str], ...] = ()) -> Markup:
    """`namespaces` are the numbers and local names from a dump's header, which serve a language that has no data."""
    return Markup(language, namespaces)
