"""Turn text into a dictionary of abbreviations.

The names in `__all__` are the stable Python interface. Submodules are the workflow's internals.
"""

from typing import TYPE_CHECKING

from abbrmine.errors import InputError
from abbrmine.extractors.api import extract
from abbrmine.extractors.definition import Definition
from abbrmine.glossary.expansion import expand, resolve
from abbrmine.senses.use import Use
from abbrmine.wiki.wikitext import strip_wikitext

__version__ = "0.1.0"
__all__ = [
    "Definition",
    "Dictionary",
    "InputError",
    "Use",
    "__version__",
    "expand",
    "extract",
    "resolve",
    "strip_wikitext",
]

if TYPE_CHECKING:
    from abbrmine.glossary.dictionary import Dictionary
else:

    def __getattr__(name: str) -> type:
        """`Dictionary` needs Arrow, which takes longer to import than everything else."""
        if name != "Dictionary":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from abbrmine.glossary.dictionary import Dictionary

        return Dictionary

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
