"""An entry as a row of a sheet, for the review and for exports."""

from collections.abc import Mapping
from typing import Any

from abbrmine.storage.plain import plain

COLUMNS = ("short", "long", "score", "documents", "variants", "sentence", "document", "page", "share")


def cells(entry: Mapping[str, Any]) -> list[Any]:
    """An entry under `COLUMNS`, with its first sentence."""
    evidence = (entry.get("evidence") or [{}])[0]
    variants = " | ".join(variant for variant in entry["variants"] or () if variant != entry["long"])
    place = (evidence.get(name) for name in ("sentence", "document", "page"))
    row = [entry["short"], entry["long"], round(entry["score"], 4), entry["documents"], variants, *place]
    row.append(None if entry.get("share") is None else round(entry["share"], 4))
    return [plain(cell) if isinstance(cell, str) else cell for cell in row]
