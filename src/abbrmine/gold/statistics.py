"""The co-occurrence filter (section 5), and the paper's Table 1."""

from collections import Counter
from collections.abc import Sequence

from abbrmine.storage.files import StrPath, read_json, write_json
from abbrmine.storage.schemas import GOLD
from abbrmine.storage.tables import read_table, write_tables
from abbrmine.text.counts import read_counts


def keep_cooccurring(gold: StrPath, counts: StrPath, output: StrPath) -> None:
    """Keep the pairs whose forms share a document. They are the denominator of recall."""
    write_tables(output, GOLD, [read_table(gold, GOLD).filter(read_counts(counts).pair > 0)])


def gold_statistics(gold: StrPath, cooccurring: StrPath, counts: Sequence[StrPath], output: StrPath) -> None:
    """Write a corpus's row of Table 1, and how many pages and pairs were left out for each reason."""
    tally: Counter[str] = Counter()
    for path in counts:
        tally.update(read_json(path, "counts"))
    table = read_table(gold, GOLD)
    sources = Counter(table["source"].to_pylist())
    row = {
        "short_forms": len(table["short"].unique()),
        **{source: sources.pop(source, 0) for source in ("redirects", "disambiguation", "links")},
        "file": sources.total(),
        "cooccurring": len(read_table(cooccurring, GOLD)),
        "articles": tally.pop("articles", 0),
    }
    write_json(output, "gold statistics", {"table": row, "counts": dict(sorted(tally.items()))})
