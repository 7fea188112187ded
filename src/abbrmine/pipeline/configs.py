"""Checking config files before Snakemake reads them, since its own errors name neither the file nor the line."""

import argparse
import json
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import yaml

from abbrmine.errors import InputError
from abbrmine.storage.files import StrPath
from abbrmine.terminal import harmless

_FORM = "Write each setting as `key: value`, with a space after the colon"


def read_config(path: StrPath) -> dict[str, Any]:
    """Parse a file as Snakemake does: as JSON, or else as YAML."""
    try:
        text = Path(path).read_text(encoding="utf-8")
    except OSError as error:
        raise InputError(f"{path} cannot be opened: {error.strerror}. Check the path and its permissions.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    try:
        config = _parse(text)
    except yaml.MarkedYAMLError as error:
        raise InputError(f"{path}, {_syntax_fault(error, text)}") from error
    except yaml.YAMLError as error:
        raise InputError(f"{path} holds control characters. Save it as plain UTF-8 text.") from error
    except ValueError as error:
        raise InputError(f"{path} has an impossible date ({error}). Write year, month, day: 2026-11-01.") from error
    if config is None:
        raise InputError(f"{path} has no settings. Add some, such as `languages: [de]`, or run without the file.")
    if not isinstance(config, dict):
        raise InputError(f"{path} is not a file of settings. {_FORM} and no dash before the key.")
    return config


def _parse(text: str) -> Any:
    with suppress(ValueError):
        return json.loads(text)
    return yaml.full_load(text)


def _syntax_fault(error: yaml.MarkedYAMLError, text: str) -> str:
    lines = text.split("\n")
    mark = error.problem_mark
    if mark is None or not text[mark.index :].strip():  # the end of the file says nothing of what is left open
        mark = error.context_mark or mark
    number = min(mark.line + 1, len(lines)) if mark else 1
    problem = error.problem or ""
    if "\t" in lines[number - 1]:
        return f"line {number}: YAML allows no tabs. Replace them with spaces."
    if "escape" in problem:
        return f"line {number}: a backslash stands between double quotes. Use single quotes, or forward slashes."
    if "block" in (error.context or "") and re.search(r": *(\{\}|\[\]) *(#.*)?\s*\Z", "\n".join(lines[: number - 1])):
        return f"line {number}: entries follow a key that is already given as empty. Delete its {{}} or []."
    return (
        f"line {number}: not valid YAML, here or just above. {_FORM}; line up the keys of a section, "
        "close brackets and quotes, and put quotes around a value that holds a colon or starts with a sign."
    )


def check_arguments(arguments: Sequence[str]) -> None:
    """Check Snakemake's --configfile and --config. Each takes every word up to the next option."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--configfile", "--configfiles", nargs="*", type=Path, default=[])
    parser.add_argument("--config", "-C", nargs="*", default=[])
    given = parser.parse_known_args(arguments)[0]
    for place, path in enumerate(given.configfile):
        try:
            if not path.is_fifo():  # a pipe can be read only once
                read_config(path)
        except InputError as error:
            if place and path.suffix.lower() not in (".yaml", ".yml", ".json"):
                raise InputError(f"{path} is taken for a config file. Put targets before --configfile.") from error
            raise
    for entry in given.config:
        key, equals, _ = entry.partition("=")
        if not equals:
            raise InputError(
                f"--config {entry}: write key=value without spaces, as in languages=de,fr. Put targets before --config."
            )
        if not re.fullmatch(r"[a-zA-Z_][\w-]*\w", key):
            raise InputError(f"--config {entry}: give a section's settings in braces, as in 'cbow={{epochs: 3}}'.")


def check_settings(config: Mapping[str, Any], files: Sequence[StrPath], overrides: Mapping[str, Any]) -> None:
    """Check the merged `config`, and lay each fault to the one of `files` or `overrides` that brought it in."""
    from snakemake.utils import update_config  # type: ignore[import-untyped]

    from abbrmine.pipeline.faults import list_faults
    from abbrmine.pipeline.settings import find_faults

    if not (faults := find_faults(config)):
        return
    layers = [*((str(file), read_config(file)) for file in files), ("--config", dict(overrides))]
    merged: dict[str, Any] = {}
    sources: dict[str, str] = {}
    for name, layer in layers:
        update_config(merged, layer)
        sources = {fault: sources.get(fault, name) for fault in find_faults(merged)}
    names = dict.fromkeys(sources.get(fault, "the config") for fault in faults)
    raise InputError(f"{', '.join(names)}: {list_faults(faults)}")


@contextmanager
def stopping_at_faults() -> Iterator[None]:
    """For the Snakefile, where Snakemake would print a traceback."""
    try:
        yield
    except InputError as error:
        sys.exit(harmless(f"abbrmine: error: {error}", keep="\n"))
