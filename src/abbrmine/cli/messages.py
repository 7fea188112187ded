"""What the commands tell their user."""

import sys

from abbrmine.storage.plain import plain


def say(message: str) -> None:
    print(f"abbrmine: {plain(message)}", file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
