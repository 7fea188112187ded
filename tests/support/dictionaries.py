"""Small dictionaries, written as the pipeline writes them."""

import pyarrow as pa

from abbrmine.storage.schemas import DICTIONARY, UNDEFINED
from abbrmine.storage.tables import write_tables

# Forms with every character that one of the output formats gives a meaning to.
AWKWARD = [
    ("R&D", "research & development"),
    ("%RH", "per cent, relative humidity 100%"),
    ("IMP", "premise => conclusion"),
    ("#P", "sharp_P {class} $x^2$ ~ y"),
    ("BS\\", "back\\slash \\input{secret} end\\"),
    ("Q|P", "the \"quoted\" | 'piped' [form]"),
    ("=SUM", "@cell;=1+1 <b>bold</b> *star* `tick` a--b"),
]


def quote(sentence, short, long=None, *, document="report.txt", page=None, start=100):
    spans = {
        name: None if form is None else (start + sentence.index(form), len(form))
        for name, form in (("short", short), ("long", long))
    }
    offsets = {
        f"{name}_{end}": span and span[0] + span[1] * (end == "end")
        for name, span in spans.items()
        for end in ("start", "end")
    }
    return {"document": document, "sentence": sentence, "sentence_start": start, "page": page, **offsets}


def entry(short, long, score=0.9, *, documents=2, variants=(), evidence=None, share=None):
    evidence = [quote(f"The {long} ({short}) is here.", short, long)] if evidence is None else evidence
    return {
        "short": short,
        "long": long,
        "score": score,
        "documents": documents,
        "variants": [long, *variants],
        "evidence": evidence,
        "share": share,
    }


def write_dictionary(folder, entries, undefined=(), suggestions=None):
    write_tables(folder / "dictionary.parquet", DICTIONARY, [pa.Table.from_pylist(entries, DICTIONARY)])
    if undefined:
        rows = [
            {"short": short, "documents": 3, "occurrences": 7, "evidence": [quote(f"Ask the {short} first.", short)]}
            | (
                {"suggestion": suggestions[short], "suggestion_source": "general"}
                if short in (suggestions or ())
                else {}
            )
            for short in undefined
        ]
        write_tables(folder / "undefined.parquet", UNDEFINED, [pa.Table.from_pylist(rows, UNDEFINED)])
    return folder
