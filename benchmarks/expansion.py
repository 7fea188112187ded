"""`abbrmine.resolve`: its accuracy on three published sets, and its speed beside `extract`'s.

Each training item becomes a document that defines its short form, and the senses stages learn from those as they do
in `mine`. These sets allow no abstention, so the answer is the likeliest listed meaning.
"""

import argparse
import json
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
from common import cpu_seconds
from xopen import xopen

import abbrmine
from abbrmine.gold.build import PAIR_HEADINGS
from abbrmine.miner.dictionary import with_shares
from abbrmine.miner.entries.gather import MAX_EVIDENCE
from abbrmine.readers.jsonl import read_jsonl
from abbrmine.senses.assign import assign_senses
from abbrmine.senses.entry_index import index_entries
from abbrmine.senses.uses import find_uses
from abbrmine.storage.schemas import DICTIONARY, ENTRIES
from abbrmine.storage.spreadsheets import read_sheet
from abbrmine.storage.tables import write_tables
from abbrmine.text.blocks import write_blocks
from abbrmine.text.kinship import mean_the_same
from abbrmine.text.sentences import sentence_around

SETS = ("sciad", "msh", "uad")
QUERIES = ("PCI driver", "who funds the IMF", "gdp growth", "DNS and DHCP settings", "NATO's budget", "heat pump")

Item = dict[str, Any]


def read_items(path: Path) -> list[Item]:
    with xopen(path) as lines:
        return list(map(json.loads, lines))


def defining(item: Item) -> str:
    return f"{item['text'][: item['start']]}{item['long']} ({item['short']}){item['text'][item['end'] :]}"


def learn(data: Path, name: str, folder: Path) -> abbrmine.Dictionary:
    items, evidence = read_items(data / f"{name}.train.jsonl.xz"), defaultdict(list)
    for item in items:
        text = defining(item)
        start, end = sentence_around(text, item["start"], item["start"] + len(item["long"]), "en")
        evidence[item["short"], item["long"]].append({"sentence": text[start:end]})
    pairs = [(row["short"], row["long"]) for _, row in read_sheet(data / f"{name}.senses.tsv", PAIR_HEADINGS)]
    entries = [
        {
            "short": short,
            "long": long,
            "score": 0.95,
            "variants": [long],
            "evidence": evidence[short, long][:MAX_EVIDENCE],
        }
        for short, long in pairs
    ]
    write_tables(folder / "entries", ENTRIES, [pa.Table.from_pylist(entries, ENTRIES)])
    write_blocks(enumerate(map(defining, items)), folder / "tokens", language="en")
    index_entries(folder / "entries", folder / "index")
    find_uses(folder / "tokens", folder / "entries", folder / "index", folder / "uses", folder / "terms", language="en")
    outputs = folder / "senses.parquet", folder / "assigned", folder / "unexplained"
    assign_senses(folder / "entries", [folder / "uses"], [folder / "terms"], *outputs)
    write_tables(folder / "dictionary.parquet", DICTIONARY, with_shares(folder / "entries", outputs[0]))
    return abbrmine.Dictionary.load(folder)


def answers(items: list[Item], dictionary: abbrmine.Dictionary, encoder: str | None) -> Iterator[str | None]:
    """Where the item defines its short form in other words, or has no use there, the most used meaning stands in."""
    for item in items:
        listed = [entry.long for entry in dictionary.lookup(item["short"])]
        uses = abbrmine.resolve(item["text"], dictionary=dictionary, general=False, lang="en", encoder=encoder)
        use = next((use for use in uses if use.span[0] == item["start"]), None)
        ranked = list(filter(None, [use.long, *(each.long for each in use.alternatives)])) if use else []
        spelled = [long for long in listed for each in ranked if mean_the_same(long, each, "en")]
        yield next(iter([*(long for long in ranked if long in listed), *spelled, *listed]), None)


def accuracy(data: Path, part: str, encoder: str | None) -> None:
    for name in SETS:
        items = read_items(data / f"{name}.{part}.jsonl.xz")
        with tempfile.TemporaryDirectory() as folder:
            dictionary = learn(data, name, Path(folder))
        for model in dict.fromkeys([None, encoder]):
            given = answers(items, dictionary, model)
            right = sum(item["long"] == answer for item, answer in zip(items, given, strict=True))
            print(f"{name} {part}, {model or 'default'}: {100 * right / len(items):.1f}% of {len(items):,}", flush=True)


def speed(corpus: Path, glossary: Path | None) -> None:
    dictionary = glossary and abbrmine.Dictionary.load(glossary)
    texts = [text for _, text in read_jsonl(corpus)][::20]
    megabytes = sum(len(text.encode()) for text in texts) / 1e6
    for title, each in (("documents", texts), ("one book", ["\n\n".join(texts)])):
        ours = cpu_seconds(lambda each=each: [abbrmine.resolve(text, dictionary=dictionary) for text in each], 3)
        peer = cpu_seconds(lambda each=each: [abbrmine.extract(text) for text in each], 3)
        print(f"{megabytes:.1f} MB as {title}: {ours / peer:.1f} × extract's CPU ({megabytes / ours:.1f} MB/s)")
    seconds = cpu_seconds(lambda: [abbrmine.resolve(query, dictionary=dictionary) for query in QUERIES * 50], 3)
    print(f"a short query: {1000 * seconds / len(QUERIES) / 50:.2f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds expansion/ and corpora/")
    parser.add_argument("--part", choices=("dev", "test"), default="test")
    parser.add_argument("--encoder", help="also measure with this sentence encoder")
    parser.add_argument("--dictionary", type=Path, help="the English corpus's, for the speed")
    parser.add_argument("--only", choices=("accuracy", "speed"))
    options = parser.parse_args()
    if options.only != "speed":
        accuracy(options.data / "expansion", options.part, options.encoder)
    if options.only != "accuracy":
        speed(options.data / "corpora" / "en.jsonl.xz", options.dictionary)
