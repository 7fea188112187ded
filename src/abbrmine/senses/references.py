"""A user's own meanings: a glossary, a corpus that the workflow mined, or a spreadsheet of two columns."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from abbrmine.compute.jit import Array
from abbrmine.errors import InputError
from abbrmine.gold.build import PAIR_HEADINGS
from abbrmine.languages.files import code_pages_of
from abbrmine.senses.choice import entry_odds
from abbrmine.senses.inventory import Inventory, listed
from abbrmine.storage.files import StrPath, reading
from abbrmine.storage.finished import find_dictionary, load
from abbrmine.storage.partitions import wide_hashes
from abbrmine.storage.plain import plain
from abbrmine.storage.schemas import DICTIONARY, SENSES
from abbrmine.storage.spreadsheets import read_sheet
from abbrmine.text.forms import family
from abbrmine.text.keys import short_key

SENSES_FILE = "senses.parquet"
_VOUCHED = 10  # documents that a meaning counts as, if a person listed it
_NO_DOUBT, _LITTLE_DOUBT, _ANY_DOUBT = 0.0, -0.5, -np.inf  # the least odds of a context


def reference_files(path: StrPath) -> list[Path]:
    """What `read_reference` reads."""
    if not _is_glossary(path := Path(path).expanduser()):
        with reading(path):
            path.stat()
        return [path]
    dictionary = find_dictionary(path)
    return [file for file in (dictionary, dictionary.with_name(SENSES_FILE)) if file.exists()]


def read_reference(path: StrPath, source: str, *, language: str | None = None) -> Inventory:
    path = Path(path).expanduser()
    if not _is_glossary(path):
        return Inventory(_listed_in_sheet(path, language), source)
    path = find_dictionary(path)
    return Inventory(glossary_meanings(load(path, DICTIONARY), load_senses(path)), source)


def _is_glossary(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() in (".parquet", ".pq") or not (path.suffix or path.exists())


def load_senses(dictionary: Path) -> pa.Table:
    """A dictionary of the first release has none beside it, and nor has one that was copied alone."""
    path = dictionary.with_name(SENSES_FILE)
    return load(path, SENSES) if path.exists() else SENSES.empty_table()


def glossary_meanings(entries: pa.Table, senses: pa.Table) -> pa.Table:
    """An entry without a profile gets one from its long forms and its evidence."""
    rows = sense_rows(entries, senses)
    known, rest = senses.take(rows[rows >= 0]), entries.filter(rows < 0).to_pylist()
    texts = [
        [each["long"], *(each["variants"] or ()), *(place["sentence"] for place in each["evidence"] or ())]
        for each in rest
    ]
    others = listed(
        [each["short"] for each in rest], texts, [each["documents"] or _VOUCHED for each in rest], _LITTLE_DOUBT
    )
    columns = {name: known[name] for name in ("short", "long", "terms", "weights")} | {
        "documents": np.maximum(known["documents"].to_numpy(), 1.0),
        "unexplained": known["unexplained"].to_numpy().astype(np.float64),
        "least_odds": np.where(known["defining"].to_numpy() > 0, _ANY_DOUBT, _NO_DOUBT),
    }
    both = pa.concat_tables([pa.table(columns).select(others.column_names).cast(others.schema), others])
    order = np.argsort(rows < 0, kind="stable")
    letters = np.array([len(family(short)) for short in entries["short"].to_pylist()], np.int64)
    both = both.append_column("own_odds", [entry_odds(entries["score"].to_numpy(), letters)[order]])
    return both.append_column("sentences", _sentences(entries["evidence"]).take(order))


def _sentences(evidence: pa.ChunkedArray) -> pa.Array:
    """As large strings, since a whole Wikipedia's come to more than 2 GB."""
    offsets = np.append(0, np.cumsum(pc.list_value_length(evidence).fill_null(0).to_numpy()))
    sentences = pc.struct_field(pc.list_flatten(evidence), "sentence").cast(pa.large_string())
    return pa.ListArray.from_arrays(offsets, sentences.combine_chunks())


def sense_rows(entries: pa.Table, senses: pa.Table) -> Array:
    """Each entry's row among the senses, or -1."""
    own, known = (wide_hashes(table, ["short", "long"]) for table in (entries, senses))
    return np.asarray(pc.index_in(own, pa.array(known)).fill_null(-1), np.int64)


def _listed_in_sheet(path: Path, language: str | None) -> pa.Table:
    """The two columns need no header, and may be in either order."""
    rows = read_sheet(path, PAIR_HEADINGS, code_pages=code_pages_of(language), or_first_columns=True)
    pairs = [(plain(row["short"]), plain(row["long"])) for _, row in rows if row["short"] and row["long"]]
    if not pairs:
        raise InputError(f"{path} has no pairs. Put short forms in one column, and their meanings in the next.")
    if 2 * sum(len(short) > len(long) for short, long in pairs) > len(pairs):
        pairs = [(short, long) for long, short in pairs]
    return listed(
        [short_key(short) for short, _ in pairs], [[long] for _, long in pairs], [_VOUCHED] * len(pairs), _NO_DOUBT
    )
