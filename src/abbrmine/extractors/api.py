"""`abbrmine.extract`. NumPy and the compiled kernels load on the first call, not on import."""

import os
from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from abbrmine.compute.small_jobs import interpreting_if_small
from abbrmine.errors import InputError
from abbrmine.extractors.definition import Definition

METHODS = ("extended", "svm", "afp", "schwartz_hearst")
_WITH_KERNELS = ("extended", "svm")


def extract(
    text: str, *, lang: str | None = None, method: str = "extended", model: str | os.PathLike[str] | None = None
) -> list[Definition]:
    """Return the definitions in `text`, in the order of their short forms.

    `lang` is a language code. Without one, or with one that has no word lists, the lists of all languages apply.
    `method` is `extended`, `svm`, `afp` or `schwartz_hearst`. `model` is a file from `abbrmine train`, for `svm`.
    """
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}; decode it first")
    if method not in METHODS:
        raise ValueError(f"unknown method {method!r}; use one of {', '.join(METHODS)}")
    if model is not None and method != "svm":
        raise ValueError("a model of your own goes with the method svm")
    extractor = _extractor(method, lang) if model is None else _own_svm(model)
    if method not in _WITH_KERNELS:  # the others are so fast that entering the block would show
        return list(extractor(text))
    with interpreting_if_small(len(text)):
        return list(extractor(text))


def _own_svm(model: str | os.PathLike[str]) -> Callable[[str], Iterable[Definition]]:
    from abbrmine.extractors.xu_huang.svm import read_svm, svm

    try:
        weights = read_svm(os.fspath(model))
    except (OSError, ValueError, KeyError, AttributeError, TypeError) as error:
        raise InputError(
            f"{os.fspath(model)} cannot be read as a model ({error}). Make one with `abbrmine train`."
        ) from error
    return partial(svm, weights=weights)


@lru_cache(64)
def _extractor(method: str, lang: str | None) -> Callable[[str], Iterable[Definition]]:
    if method == "schwartz_hearst":
        from abbrmine.extractors.schwartz_hearst import schwartz_hearst

        return schwartz_hearst
    if method == "afp":
        from abbrmine.extractors.xu_huang.afp import afp

        return afp
    if method == "svm":
        from abbrmine.extractors.xu_huang.svm import shipped_svm, svm

        return partial(svm, weights=shipped_svm())
    from abbrmine.extractors.neural.extract import extended
    from abbrmine.extractors.neural.network import shipped_network
    from abbrmine.languages.prose import known_language

    return partial(extended, code=known_language(lang), network=shipped_network())
