"""The gold table, from a dump's raw pairs or from a user's file, and its export."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from abbrmine.errors import InputError
from abbrmine.gold.filters import failed_filter
from abbrmine.storage.files import StrPath, write_json
from abbrmine.storage.schemas import GOLD, RAW_PAIRS
from abbrmine.storage.spreadsheets import read_sheet, write_sheet
from abbrmine.storage.tables import from_rows, read_batches, read_table, write_tables
from abbrmine.text.keys import long_key, short_key

Row = tuple[str, str, str]  # short form, long form, source

PAIR_HEADINGS: dict[str, tuple[str, ...]] = {
    "short": ("short", "shortform", "abbreviation", "acronym", "sf"),
    "long": ("long", "longform", "expansion", "definition", "meaning", "lf"),
}
_COLUMNS = PAIR_HEADINGS | {"source": ("source",)}
_PRECEDENCE = {"redirects": 0, "disambiguation": 1}  # a pair from several sources is counted under the first


def read_gold_file(path: StrPath, code_pages: Sequence[str] = ()) -> Iterator[Row]:
    for place, row in read_sheet(path, _COLUMNS, optional=["source"], code_pages=code_pages):
        if not row["short"] or not row["long"]:
            missing = "long" if row["short"] else "short"
            raise InputError(f"{place}: the {missing} form is missing. Fill it in, or delete the row.")
        yield row["short"], row["long"], row.get("source") or "file"


def read_raw_pairs(paths: Sequence[StrPath], sources: Sequence[str]) -> Iterator[Row]:
    for table in read_batches(paths, RAW_PAIRS):
        yield from (row for row in zip(*table.to_pydict().values(), strict=True) if row[2] in sources)


def build_gold(rows: Iterable[Row], gold: StrPath, counts: StrPath) -> None:
    """Keep each pair that passes the filters, once, and count the rest."""
    kept: dict[tuple[str, str], Row] = {}
    tally: Counter[str] = Counter()
    for short, long, source in rows:
        pair = short_key(short), long_key(long)
        if failed := failed_filter(*pair):
            tally[f"filtered: {failed}"] += 1
            continue
        if pair in kept:
            tally["excluded: duplicate"] += 1
        if pair not in kept or _PRECEDENCE.get(source, 2) < _PRECEDENCE.get(kept[pair][2], 2):
            kept[pair] = pair[0], " ".join(long.split()), source
    write_tables(gold, GOLD, [from_rows([kept[pair] for pair in sorted(kept)], GOLD)])
    write_json(counts, "counts", dict(tally))


def read_gold(path: StrPath) -> list[tuple[str, str]]:
    """The keys of a gold table's pairs."""
    table = read_table(path, GOLD)
    return list(zip(table["short"].to_pylist(), map(long_key, table["long"].to_pylist()), strict=True))


def export_gold(gold: StrPath, output: StrPath) -> None:
    write_sheet(output, GOLD.names, zip(*read_table(gold, GOLD).to_pydict().values(), strict=True))
