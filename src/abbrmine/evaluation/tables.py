"""All corpora's results, laid out like the paper's Tables 1 and 2."""

from collections.abc import Mapping, Sequence
from html import escape

import pandas as pd
from tabulate import tabulate

from abbrmine.gold.folds import FOLDS
from abbrmine.storage.files import StrPath, read_json, write_text
from abbrmine.storage.spreadsheets import write_sheet

TITLES = {
    "schwartz_hearst": "Schwartz and Hearst",
    "candidate_system_2": "Candidate System 2",
    "candidate_scores": "Candidate Scores",
    "word_embeddings": "Word Embeddings",
    "alignment": "Alignment",
    "extended": "Extended",
}
SIGNIFICANCE = 0.05
SMALL_GOLD = 100  # co-occurring pairs

_GOLD_TITLES = ("Corpus", "Short forms", "Redirects", "Disambig.", "Links", "File", "Co-occurring", "Articles")
_LEGEND = (
    f"A star marks a significant gain (p < {SIGNIFICANCE}, permutation test) over the system to the left; for "
    "Candidate Scores, over both."
)
_STYLE = "body{font:15px system-ui;margin:2em}td,th{padding:.3em .8em;border-bottom:1px solid #ccc;text-align:left}"


def read_auc(paths: Sequence[StrPath]) -> pd.DataFrame:
    return pd.concat([pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False) for path in paths])


def join_auc(paths: Sequence[StrPath], output: StrPath) -> None:
    table = read_auc(paths)
    write_sheet(output, list(table.columns), table.itertuples(index=False))


def join_gold_statistics(statistics: Mapping[str, StrPath], output: StrPath) -> None:
    rows = {corpus: read_json(path, "gold statistics")["table"] for corpus, path in statistics.items()}
    write_sheet(
        output, ["corpus", *next(iter(rows.values()))], ([corpus, *row.values()] for corpus, row in rows.items())
    )


def write_tables(auc: StrPath, gold: StrPath, scorers: Sequence[StrPath], markdown: StrPath, html: StrPath) -> None:
    """`scorers` are the fold scorers of one corpus after another. They say why they are untrained if they are."""
    results = read_auc([auc])
    statistics = pd.read_csv(gold, sep="\t", dtype={"corpus": str}, keep_default_na=False)
    folds = (scorers[start : start + FOLDS] for start in range(0, len(scorers), FOLDS))
    notes = list(filter(None, map(_note, statistics["corpus"], statistics["cooccurring"], folds)))
    titles = ["Corpus", *(TITLES[system] for system in results["system"].unique())]

    def by_system(cells: pd.Series) -> list[list[str]]:
        shown = cells.where(results["auc"] != "", "n/a")
        return [[str(corpus), *row] for corpus, row in shown.groupby(results["corpus"], sort=False)]

    numbers = results[["auc", "low", "high", "recall", "p_value"]].apply(pd.to_numeric)
    text = numbers.map("{:.3f}".format)
    stars = (numbers["p_value"] < SIGNIFICANCE).map({True: " *", False: ""})
    details = text["low"] + "–" + text["high"] + " (" + numbers["recall"].map("{:.2f}".format) + ")"
    sections = [
        ("Area under the pseudo-precision/recall curve", titles, by_system(text["auc"] + stars), [_LEGEND, *notes]),
        ("95% interval of the area (and the recall reached)", titles, by_system(details), []),
        ("Gold", _GOLD_TITLES, [[row[0], *(f"{count:,}" for count in row[1:])] for row in statistics.to_numpy()], []),
    ]
    plain, page = [], [f'<!doctype html><meta charset="utf-8"><title>abbrmine</title><style>{_STYLE}</style>']
    for heading, header, rows, remarks in sections:
        plain += [f"## {heading}", tabulate(rows, header, "github", disable_numparse=True), *remarks]
        page += [f"<h2>{heading}</h2>", tabulate(rows, header, "html", disable_numparse=True)]
        page += [f"<p>{escape(remark)}</p>" for remark in remarks]
    write_text(markdown, "\n\n".join(plain) + "\n")
    write_text(html, "\n".join(page) + "\n")


def _note(corpus: str, cooccurring: int, scorers: Sequence[StrPath]) -> str | None:
    for path in scorers:
        if reason := read_json(path, "scorer").get("untrained"):
            return f"{corpus}: {reason}."
    if cooccurring < SMALL_GOLD:
        return (
            f"{corpus}: only {cooccurring} gold pairs co-occur. One pair is {1 / cooccurring:.1%} of recall, "
            "so this row is too small to rank the systems."
        )
    return None
