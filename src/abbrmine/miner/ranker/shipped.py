"""The scorers that come with the package; weights/README.md is their model card."""

from pathlib import Path

from abbrmine.gold.folds import FOLDS

DATA_FILES = ("weights/*.npz",)
WEIGHTS = Path(__file__).parent / "weights"
# Each model, and the fold that it has seen in no language.
HELD_OUT: dict[str, int | None] = {f"fold{fold}": fold for fold in range(FOLDS)} | {"final": None}


def shipped(model: str) -> Path:
    return WEIGHTS / f"{model}.npz"
