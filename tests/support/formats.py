"""A folder with a file in every format, each of which defines a short form that no other does."""

import bz2
import gzip
import io
import json
import lzma
import random
import tarfile

import pyarrow as pa
import pyarrow.parquet as pq
from xopen import xopen

from support.documents import docx, paragraph, pdf, saved, zipped
from support.wikis import FOOTER, HEADER, LATIN, page_xml

FIRST_WORDS = "Arctic Baltic Central Danish Eastern Federal Global Higher Irish Joint Korean Local Marine National Ocean Pacific Regional Southern Tropical Urban".split()  # noqa: SIM905  # fmt: skip


def _parquet(text):
    pq.write_table(pa.table({"text": [text]}), file := io.BytesIO())
    return file.getvalue()


def _tar(text):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:gz") as archive:
        member = tarfile.TarInfo("a.txt")
        member.size = len(text.encode())
        archive.addfile(member, io.BytesIO(text.encode()))
    return file.getvalue()


def _zstd(text):
    with xopen(file := io.BytesIO(), "wb", format="zst", threads=0) as packed:
        packed.write(text.encode())
    return file.getvalue()


WRITERS = {
    "a.txt": str,
    "utf-16.txt": lambda text: text.encode("utf-16"),
    "cp1252.txt": lambda text: f"{text}\r\nLe café a été fermé à côté de l'hôtel.".encode("cp1252"),
    "a.md": lambda text: f"---\ntitle: A\n---\n# Notes\n\n{text}[^1]\n\n[^1]: A *note*.\n\n| a | b |\n|---|---|\n| 1 | 2 |\n",
    "a.html": "<!doctype html><title>A</title><p>{}</p>".format,
    "a.pdf": lambda text: pdf([text]),
    "a.docx": lambda text: docx(paragraph(text)),
    "a.jsonl": lambda text: json.dumps({"text": text}),
    "a.json": lambda text: json.dumps([{"text": text}], indent=1),
    "a.csv": "id,text\n1,{}\n".format,
    "a.tsv": "id\ttext\n1\t{}\n".format,
    "a.parquet": _parquet,
    "wiki_00": '<doc id="1" url="u" title="A">\nA\n\n{}\n</doc>\n'.format,
    "a.xml": lambda text: HEADER + page_xml(1, "A", text) + FOOTER,
    "a.zip": lambda text: zipped({"in/a.txt": text}),
    "a.tar.gz": _tar,
    "b.txt.gz": lambda text: gzip.compress(text.encode()),
    "c.txt.bz2": lambda text: bz2.compress(text.encode()),
    "d.txt.xz": lambda text: lzma.compress(text.encode()),
    "é.txt.zst": _zstd,
}  # fmt: skip


def write_formats(folder):
    """Return the pairs that the files define."""
    pairs = set()
    for (name, write), word in zip(WRITERS.items(), FIRST_WORDS, strict=True):
        short, long = f"{word[0]}WB", f"{word} Water Board"
        saved(folder, name, write(f"We met the {long} ({short}) in May. The {short} agreed."))
        pairs.add((short, long))
    return pairs


def write_bulk(folder, megabytes):
    """Made-up prose, in a file for each megabyte, and the pair that it defines."""
    generator = random.Random(0)
    for number in range(megabytes):
        lines = (" ".join(generator.choices(LATIN, k=70)).capitalize() + "." for _ in range(2000))
        saved(folder, f"bulk{number}.txt", "\n\n".join(["The gross domestic product (GDP) rose. GDP fell.", *lines]))
    return "GDP", "gross domestic product"
