"""How often CBOW reads a corpus. Importing this costs nothing."""

from typing import Literal

Epochs = int | Literal["auto"]

MOST_EPOCHS = 5  # word2vec's default
WORD_BUDGET = 3_000_000_000  # about the English Wikipedia


def epochs_for(words: float, setting: Epochs) -> int:
    """`auto` reads about the budget's words in all, and every word at least once."""
    if setting != "auto":
        return setting
    return max(1, min(MOST_EPOCHS, round(WORD_BUDGET / max(words, 1))))
