"""Mining a few texts in this process."""

import json

import pyarrow.parquet as pq

from abbrmine.cli import main


def write_jsonl(path, texts):
    path.write_text("".join(json.dumps({"id": f"d{n}", "text": text}) + "\n" for n, text in enumerate(texts)))
    return path


def mine_files(paths, out, *options):
    assert main(["mine", *map(str, paths), "--out", str(out), "--cores", "1", *options]) == 0
    return pq.read_table(out / "dictionary.parquet").to_pylist()


def mine(folder, texts, *options):
    return mine_files([write_jsonl(folder / "in.jsonl", texts)], folder / "out", "--quiet", *options)


def pairs(entries):
    return {(entry["short"], entry["long"]) for entry in entries}
