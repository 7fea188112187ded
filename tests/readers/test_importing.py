"""Finding files, and what becomes of those that cannot be read."""

import gzip
import json
import os

import pytest
from support.documents import docx, paragraph, pdf, saved, zipped
from support.workflow import rows

from abbrmine.errors import InputError
from abbrmine.pipeline.corpora import find_corpora
from abbrmine.pipeline.settings import load_settings
from abbrmine.readers import read as readers
from abbrmine.readers.find import find_files
from abbrmine.readers.importing import import_documents, read_imported
from abbrmine.readers.read import read_file
from abbrmine.storage import files

OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)
BAD = {
    "locked.pdf": (pdf(["Secret"], encrypt="password"), "is encrypted"),
    "scan.pdf": (pdf([], []), "no text layer"),
    "cut.pdf": (pdf(["Text"])[:300], "damaged, truncated or not a PDF"),
    "old.doc": (OLE, "legacy .* Save it as DOCX"),
    "locked.docx": (OLE, "is encrypted"),
    "cut.docx": (docx(paragraph("Text"))[:200], "damaged or truncated"),
    "broken.docx": (docx("<w:p>"), "is damaged"),
    "other.docx": (zipped({"a": "b"}), "not a Word document"),
    "deep.docx": (docx("<w:sdt>" * 21_000 + "</w:sdt>" * 21_000), "Excessive depth"),
    "deep.html": ("<b>" * 21_000, "nests elements more than 20,000"),
    "deep.json": ('[{"a":' * 2000, "nested about 1,000"),
    "book.xlsx": (zipped({"xl/workbook.xml": ""}), "as CSV"),
    "cut.txt.gz": (gzip.compress(b"text")[:-6], "truncated"),
    "bad.txt.zst": (b"\x28\xb5\x2f\xfd" + b"\xff" * 50, "damaged"),
    "cut.json": ('[{"text": "a"}, {"text": ', "line 1: not valid JSON"),
    "open.json": ('[\n{"text": "a"},\n', "line 3: not valid JSON"),
    "cut.parquet": (b"PAR1\x15 and no more", "damaged"),
    "wiki_00": ('<doc id="1" url="u" title="A">\nText', "truncated"),
    "columns.csv": ("Our data\nid;body;abstract\n1;a;b\n", "among the fields id, body, abstract. .* --text-column"),
    "kinds.csv": ("kind,story\narticle,Once\narticle,Twice\n", "among the fields kind, story"),
    "nested.zip": (zipped({"a.zip": zipped({"a.txt": "Text"})}), "archive inside an archive"),
    "bomb.txt.gz": (gzip.compress(b"a" * 2_000_000), "unpacks to more than 200 times"),
    "bomb.docx": (docx(paragraph("a" * 2_000_000)), "unpacks to more than 200 times"),
    "long.txt": ("word " * 30_000, "more than 100,000 characters"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_named_with_its_reason(tmp_path, monkeypatch, name):
    monkeypatch.setattr(files, "FREELY_UNPACKED", 1_000_000)
    monkeypatch.setattr(readers, "MAX_DOCUMENT_CHARACTERS", 100_000)
    content, reason = BAD[name]
    with pytest.raises(InputError, match=f"^{tmp_path / name}.*{reason}"):
        list(read_file(saved(tmp_path, name, content)))


def test_the_rest_go_on_and_the_counts_say_what_failed(tmp_path, caplog):
    paths = [
        saved(tmp_path, "a.jsonl", '{"text": "One"}\n{"text"\n{"text": "Lost"}'),
        saved(tmp_path, "b.zip", zipped({"1.pdf": BAD["scan.pdf"][0], "2.txt": "Two"})),
        saved(tmp_path, os.fsdecode(b"caf\xe9.txt"), "Three"),
        saved(tmp_path, "empty.md", ""),
        tmp_path / "gone.txt",
    ]
    table, counts = tmp_path / "out/documents", tmp_path / "out/counts"
    with pytest.raises(InputError, match="line 2"):
        import_documents(paths, table, counts, strict=True)
    assert not list(table.parent.iterdir())
    import_documents(paths, table, counts)
    assert [row["text"] for row in rows(table)] == ["One", "Two", "Three"]
    imported = read_imported([counts])
    assert imported[:3] == (2, 3, 1)
    reasons = [
        f"Only part of {paths[0]} is used: 1 document",
        "b.zip/1.pdf has no text layer",
        "gone.txt cannot be opened",
    ]
    for reason, failure in zip(reasons, imported.failures, strict=True):
        assert reason in failure
        assert failure in caplog.text
    assert {type(count) for name, count in json.loads(counts.read_text()).items() if name != "kind"} == {int}


def test_folders_are_searched_safely(tmp_path):
    wanted = ["AA/wiki_00.bz2", "B.PDF", "a.txt", "dump.xml", "old.doc"]
    for name in (*wanted, ".git/a.txt", ".a.md", "~$a.docx", "a.txt~", "out/glossary.html", "logo.png", "pom.xml"):
        saved(tmp_path, name, "<mediawiki>" if name == "dump.xml" else "x")
    os.mkfifo(tmp_path / "pipe.txt")
    for link, target in {"AA/loop": "..", "0.txt": "a.txt", "1": "out", "null.txt": os.devnull, "self": "self"}.items():
        (tmp_path / link).symlink_to(target)
    found = find_files([tmp_path, tmp_path / "AA", tmp_path / "a.txt"], exclude=[tmp_path / "out"])
    assert found.files == [tmp_path / name for name in wanted]
    assert [path.name for path in found.ignored] == ["logo.png", "null.txt", "pipe.txt", "pom.xml", "self"]
    assert find_files([tmp_path / ".a.md", tmp_path / "logo.png"]).files == [tmp_path / ".a.md", tmp_path / "logo.png"]
    with pytest.raises(InputError, match="gone does not exist"):
        find_files([tmp_path / "gone"])


def test_a_workflow_corpus_leaves_out_its_gold_and_results(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.md", "gold.csv", "results/papers/gold.tsv"):
        saved(tmp_path, name, "x")
    papers = {"language": "en", "documents": ".", "gold": "gold.csv", "text_column": "body"}
    corpus = find_corpora(load_settings({"languages": [], "corpora": {"papers": papers}}))["papers"]
    assert (corpus.files, corpus.text_column, corpus.strict) == (["a.md"], "body", True)
