"""What the commands tell their user."""

import sys

from abbrmine.terminal import harmless


def say(message: str) -> None:
    print("abbrmine:", harmless(message, keep="\n"), file=sys.stderr)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
