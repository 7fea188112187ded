"""Pydantic's validation errors, in the words of someone who writes YAML."""

import json
from collections.abc import Mapping, Sequence

from pydantic import ValidationError

_SECTION = "give it `key: value` lines, indented below it and without dashes"
_WHOLE = "write a whole number, in digits alone"
_NUMBER = "write a number such as 0.5, with a decimal point"
_SWITCH = "write true or false"
_REMEDIES = {  # by Pydantic's type of error, whose context fills the braces
    "value_error": "{error}",
    "missing": "this key is missing; add it",
    "model_type": _SECTION,
    "dict_type": _SECTION,
    "list_type": "write a list such as [a, b], or [] for none",
    "string_type": "write one piece of text, in quotes if need be",
    "string_too_short": "fill it in, or delete the key",
    "too_short": "name at least one, or delete the key",
    "literal_error": "write {expected}",
    "int_type": _WHOLE,
    "int_parsing": _WHOLE,
    "int_from_float": _WHOLE,
    "float_type": _NUMBER,
    "float_parsing": _NUMBER,
    "bool_type": _SWITCH,
    "bool_parsing": _SWITCH,
    "greater_than": "write a number greater than {gt:.12g}",
    "greater_than_equal": "write a number of at least {ge:.12g}",
    "less_than": "write a number less than {lt:.12g}",
    "less_than_equal": "write a number of at most {le:.12g}",
}


def describe_faults(error: ValidationError) -> list[str]:
    """For each fault: the key, the remedy and the value."""
    faults = []
    for fault in error.errors():
        # A list's indices and Pydantic's mark for a mapping's key are not in the file; the value shows which is meant.
        keys = [str(key) for key in fault["loc"] if key != "[key]"]
        if fault["loc"] and isinstance(fault["loc"][-1], int) and fault["loc"][:-1] != ("corpora",):
            keys.pop()
        remedy = _REMEDIES.get(fault["type"], "this value is not allowed").format_map(fault.get("ctx", {}))
        faults.append(f"{'.'.join(keys) or 'top level'}: {remedy}{_shown(fault['input'])}")
    return faults


def _shown(value: object) -> str:
    if isinstance(value, Mapping):
        return ""
    if value is None or value == "":
        return " (got nothing)"
    return f" (got {json.dumps(value, ensure_ascii=False, default=str, skipkeys=True)})"


def list_faults(faults: Sequence[str]) -> str:
    return "\n  ".join(["correct these settings (docs/configuration.md lists them all):", *faults])
