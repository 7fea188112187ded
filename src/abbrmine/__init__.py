"""Turn text into a dictionary of abbreviations, in any language.

The names in `__all__` are the stable Python interface. Submodules are the workflow's internals.
"""

from abbrmine.errors import InputError
from abbrmine.extractors.api import extract
from abbrmine.extractors.definition import Definition
from abbrmine.wiki.wikitext import strip_wikitext

__version__ = "0.1.0"
__all__ = ["Definition", "InputError", "__version__", "extract", "strip_wikitext"]
