"""The same text in every format and encoding."""

import bz2
import csv
import gzip
import io
import json
import lzma
import tarfile
import textwrap
from unicodedata import normalize
from unittest.mock import patch

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.documents import docx, lines_of, paragraph, pdf, run, saved, text_of, zipped
from xopen import xopen

from abbrmine.readers import jsonl
from abbrmine.readers.read import read_file

PARAGRAPHS = [
    "Cette année, le rapport a été préparé pour la Société nationale des chemins de fer (SNCF) et ses équipes, à Paris.",
    "Much of the work that followed was paid for by the Global Environment Facility (GEF), which is now older than we are.",
]
TEXT = "\n\n".join(PARAGRAPHS)
WRAPPED = "\n\n".join(textwrap.fill(each, 44) for each in PARAGRAPHS)


def table(rows, separator=","):
    file = io.StringIO()
    csv.writer(file, delimiter=separator, lineterminator="\n").writerows(rows)
    return file.getvalue()


def parquet(**columns):
    file = io.BytesIO()
    pq.write_table(pa.table(columns), file)
    return file.getvalue()


def dump(*pages):
    body = "".join(f"<page><title>{title}</title><ns>{ns}</ns><id>1</id><revision><text>{text}</text></revision></page>" for title, ns, text in pages)  # fmt: skip
    return f'<mediawiki xml:lang="en">{body}</mediawiki>'


TEXTS = {
    "a.txt": WRAPPED,
    "a.md": "---\ntitle: Not text\n---\n" + WRAPPED.replace("Global", "**Global**") + "\n\n```\nnot text\n```\n",
    "a.html": '<meta charset="utf-8"><title>Not text</title><p>' + WRAPPED.replace("\n\n", "<p>"),
    "a.jsonl": json.dumps({"text": TEXT}, ensure_ascii=False),
    "wrapped.jsonl": json.dumps({"content": WRAPPED}, ensure_ascii=False),
    "a.json": json.dumps([{"id": 1, "Text": TEXT, "tags": [{}]}], ensure_ascii=False, indent=1),
    "one.json": json.dumps({"text": TEXT}, ensure_ascii=False, indent=1),
    "a.csv": table([["Reports, 2026"], [], ["id", "Text"], [1, TEXT], ["", ""]], ";"),
    "a.tsv": table([["body", "year"], [TEXT, 2026]], "\t"),
    "wiki_00": f'<doc id="1" url="u" title="Title">\nTitle\n\n{TEXT}\n</doc>\n',
    "wiki_01": json.dumps({"id": "1", "revid": "2", "url": "u", "title": "Title", "text": TEXT}, ensure_ascii=False),
}
FILES = {name: text.encode() for name, text in TEXTS.items()} | {
    "a.pdf": pdf(WRAPPED.split("\n")),
    "a.docx": docx("".join(map(paragraph, PARAGRAPHS))),
    "a.parquet": parquet(year=[2026], story=[TEXT]),
    "a.xml": dump(("A", 0, TEXT), ("B", 0, "#REDIRECT [[A]]"), ("C", 0, "C is {{disambiguation}}"), ("Talk:A", 1, "No.")).encode(),
    "a.zip": zipped({"in/a.txt": WRAPPED, "__MACOSX/in/._a.txt": "no", "b.png": "no"}),
}  # fmt: skip


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_paragraphs_also_compressed(tmp_path, name):
    with xopen(tmp_path / f"{name}.zst", "wb", threads=0) as file:
        file.write(FILES[name])
    packers = {"": bytes, ".gz": gzip.compress, ".bz2": bz2.compress, ".xz": lzma.compress}
    paths = [saved(tmp_path, f"{name}{suffix}".upper(), pack(FILES[name])) for suffix, pack in packers.items()]
    for path in (*paths, tmp_path / f"{name}.zst"):
        assert lines_of(text_of(path)) == PARAGRAPHS, path


@pytest.mark.parametrize("name", TEXTS)
def test_every_text_format_as_windows_saves_it(tmp_path, name):
    text = TEXTS[name].replace("\n", "\r\n")
    for content in (*map(text.encode, ("utf-8-sig", "utf-16", "cp1252")), normalize("NFD", text).encode()):
        assert lines_of(text_of(saved(tmp_path, name, content))) == PARAGRAPHS


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp932", "欧州連合（EU）は①の条約により設立された。"),
        ("cp1251", "Российская академия наук (РАН) основана давно."),
        ("cp1252", "Ein „Minderwertigkeitsgefühl“ – so Adler – ist ein Gefühl."),
    ],
)
def test_a_code_page_is_recognised_without_a_language(tmp_path, encoding, text):
    assert text_of(saved(tmp_path, "a.txt", text.encode(encoding))) == text


def test_a_declared_latin_1_is_windows_1252_and_no_cause_for_a_warning_if_ascii(tmp_path, caplog):
    assert text_of(saved(tmp_path, "a.html", b'<meta charset="iso-8859-1"><p>plain')) == "plain"
    assert not caplog.text
    assert text_of(saved(tmp_path, "a.html", b'<meta charset="iso-8859-1"><p>it\x92s')) == "it’s"


@pytest.mark.parametrize("name", ["a.pdf", "a.docx", "a.parquet", "a.jsonl", "a.xml", "wiki_00"])
def test_the_content_tells_the_format_where_the_name_does_not(tmp_path, name):
    assert lines_of(text_of(saved(tmp_path, "download", FILES[name]))) == PARAGRAPHS


def test_ids(tmp_path):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w:gz") as archive:
        archive.add(saved(tmp_path, "b.md", "Text"), "./in/b.md")
    files = FILES | {"a.tgz": file.getvalue()}
    expected = {"a.txt": "@", "a.jsonl": "@:1", "a.json": "1", "a.csv": "1", "a.tsv": "@:2", "a.parquet": "@:1"}
    expected |= {"wiki_00": "Title", "wiki_01": "Title", "a.xml": "A", "a.zip": "@/in/a.txt", "a.tgz": "@/in/b.md"}
    for name, wanted in expected.items():
        path = saved(tmp_path, name, files[name])
        assert [found for found, _ in read_file(path)] == [wanted.replace("@", str(path))]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "text,My Notes\nno,yes\n"),
        ("a.jsonl", '{"text": "no", "my_notes": "yes"}'),
        ("a.parquet", parquet(text=["no"], my_notes=["yes"])),
    ],
    ids=["csv", "jsonl", "parquet"],
)
def test_the_text_column_is_chosen_by_name(tmp_path, name, content):
    assert text_of(saved(tmp_path, name, content), text_column="my notes") == "yes"


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("text\nOne, two; three\n", "One, two; three"),
        ('id\ttext\n1\t"Hello," she said.\n', '"Hello," she said.'),
        ('"Name, first",text\nAnn,Yes\n', "Yes"),
        ("sep=;\nid;text\n1;Yes\nid;text\n", "Yes"),
        ("id,text\n1," + "long " * 50_000, "long " * 50_000),
    ],
    ids=["one column", "unquoted", "quoted heading", "joined", "long"],
)
def test_tables_of_documents_as_people_write_them(tmp_path, content, text):
    assert text_of(saved(tmp_path, "a.csv", content)) == text


@given(st.lists(st.text('a"]},\\\né😀') | st.just(float("nan"))), st.integers(1, 30), st.sampled_from([None, 2]))
def test_a_json_array_is_read_wherever_it_is_cut_into_chunks(tmp_path_factory, texts, chunk, indent):
    content = json.dumps([{"text": text, "more": [-1e-5, None]} for text in texts], indent=indent)
    with patch.object(jsonl, "_CHUNK", chunk):
        found = read_file(saved(tmp_path_factory.getbasetemp(), "a.json", content), verbatim=True)
        assert [text for _, text in found] == [text if isinstance(text, str) else "" for text in texts]


def test_records_pass_through_unchanged(tmp_path):
    text = "A ﬁrst line\nand a second, of a poem\n\n\n  Spaced   out\xad.\r\nWith lists:\napples\npears\n"
    assert text_of(saved(tmp_path, "a.jsonl", json.dumps({"text": text}))) == text


def test_line_breaks_that_only_wrap_a_sentence_are_undone(tmp_path):
    body = "<w:r><w:br/></w:r>".join(map(run, WRAPPED.split("\n")))
    for name, content in {"a.html": WRAPPED.replace("\n", "<br>\n"), "a.docx": docx(f"<w:p>{body}</w:p>")}.items():
        assert lines_of(text_of(saved(tmp_path, name, content))) == PARAGRAPHS
