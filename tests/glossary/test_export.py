import csv
import io
import json
import os
import re
import shutil
import subprocess
import unicodedata
from itertools import permutations
from pathlib import Path

import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from rdflib.namespace import RDF, SKOS
from support.dictionaries import AWKWARD, entry, write_dictionary

from abbrmine import InputError
from abbrmine.cli.export import FORMATS, run_export
from abbrmine.glossary.exports import WRITERS
from abbrmine.glossary.latex import labels
from abbrmine.storage.cells import guard
from abbrmine.storage.plain import plain

PAIRS = [*AWKWARD, ("PC", "personal computer"), ("PC", "police constable"), ("ÉU", "États-Unis")]
ABROAD = [("ЖКХ", "жилищное хозяйство"), ("国連", "国際連合")]
FORMS = st.lists(st.sampled_from([*"\\`*_[]()<>|~$&#!\"'=+-@;,\n\t\x1b aж𠮷", "&amp;", "=>"]) | st.characters(codec="utf-8"), max_size=8).map("".join)  # fmt: skip


def exported(folder, form, pairs, **options):
    out = folder / f"out.{form}"
    assert run_export(write_dictionary(folder, [entry(*pair) for pair in pairs]), form=form, out=out, **options) == 0
    return out


def written(form, entries):
    file = io.StringIO()
    WRITERS[form](file, entries)
    return file.getvalue()


@pytest.mark.parametrize("form", FORMATS)
def test_standard_output_and_a_file_get_the_same(tmp_path, capsys, form):
    out = exported(tmp_path, form, [*PAIRS, ("ESC", "a\x1b[2J\x9b\rb")])
    run_export(tmp_path, form=form)
    assert capsys.readouterr() == (out.read_bytes().decode(), "")
    assert not re.search("[\x1b\x9b\r]", out.read_bytes().decode())


def test_the_least_score(tmp_path, capsys):
    entries = [entry("A", "a a", 0.9), entry("B", "b b", 0.5), entry("C", "c c", 0.49)]
    run_export(write_dictionary(tmp_path, entries), form="jsonl", min_score=0.5)
    assert list(map(json.loads, capsys.readouterr().out.splitlines())) == entries[:2]
    run_export(tmp_path, form="jsonl", min_score=1)
    assert "no entries with a score of 1 or more" in capsys.readouterr().err
    with pytest.raises(InputError, match="from 0 to 1"):
        run_export(tmp_path, form="jsonl", min_score=50)


@pytest.mark.parametrize("name", ["dictionary.parquet", "undefined.parquet", "glossary.html", "review.tsv", "Review.CSV", "link.csv", "below/en.txt", "below/../review.tsv", "below", "a.xlsx", "review.tsv/a.csv"])  # fmt: skip
def test_out_destroys_neither_dictionary_nor_verdicts(tmp_path, name):
    write_dictionary(tmp_path, [entry("A", "a a")], undefined=["B"])
    (tmp_path / "below").mkdir()
    (tmp_path / "below/en.txt").write_text("Short\tLong\tVerdict\r\nA\t\tno", encoding="utf-16")
    (tmp_path / "review.tsv").write_text("half written")
    (tmp_path / "link.csv").symlink_to("dictionary.parquet")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    with pytest.raises(InputError, match=r"Give --out|--format csv"):
        run_export(tmp_path, form="csv", out=tmp_path / name)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == before


def test_out_replaces_an_earlier_export_and_writes_into_a_pipe(tmp_path):
    exported(tmp_path, "csv", [("AB", "short review")])
    expected = exported(tmp_path, "csv", [("CD", "compact disc")]).read_bytes()
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        run_export(tmp_path, form="csv", out=tmp_path / "pipe")
        assert pipe.read() == expected


@pytest.mark.parametrize(("form", "separator"), [("csv", ","), ("tsv", "\t")])
def test_tables_for_excel(tmp_path, form, separator):
    text = exported(tmp_path, form, [("=A1", 'один, "two"\nthree')]).read_bytes().decode()
    assert list(csv.reader(io.StringIO(text), delimiter=separator)) == [
        ["\ufeffshort", "long", "score", "documents", "variants", "sentence", "document", "page", "share"],
        ["'=A1", 'один, "two" three', "0.9", "2", "", 'The один, "two" three (=A1) is here.', "report.txt", "", ""],
    ]


def test_cells_that_a_spreadsheet_would_rewrite_are_guarded():
    rewritten = ["SEPT2", "MARCH1", "Oct-4", "2-Dec", "1E5", "007", "24/7", "3-1", "5%", "9 AM", "TRUE", "(12)"]
    left = ["3D", "MP3", "MAY", "OCT", "E5", "4G", "H2O", "B2B", "802.11n", "'tis", "MARK1"]
    assert [guard(text) for text in rewritten + left] == [f"'{text}" for text in rewritten] + left


@given(FORMS, FORMS)
def test_no_cell_is_a_formula_with_either_list_separator(short, long):
    text = written("csv", [entry(short, long, evidence=[])])
    for separator in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
        assert not any(cell.startswith(tuple("=+-@\t\r")) for cell in cells)


@given(FORMS, FORMS)
def test_markdown_renders_as_the_text_itself(short, long):
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(written("markdown", [entry(short, long)]))
    cells = [token.children for token in tokens if token.type == "inline"][4:]
    assert {part.type for cell in cells for part in cell} == {"text"}
    assert ["".join(part.content for part in cell) for cell in cells] == [plain(short), plain(long), "0.90", "2"]


@given(FORMS, FORMS)
def test_any_text_is_a_skos_label(short, long):
    graph = rdflib.Graph().parse(data=written("skos", [entry(short, long, variants=[short])]), format="turtle")
    (concept,) = graph.subjects(RDF.type, SKOS.Concept)
    found = [str(text) for kind in (SKOS.prefLabel, SKOS.altLabel, SKOS.hiddenLabel) for text in graph.objects(concept, kind)]  # fmt: skip
    assert found == list(dict.fromkeys([plain(long), plain(short)]))


def test_skos_has_a_lasting_concept_for_each_meaning(tmp_path):
    def concepts(pairs):
        graph = rdflib.Graph().parse(exported(tmp_path, "skos", pairs, lang="EN-gb"), format="turtle")
        return {(graph.value(name, SKOS.altLabel), graph.value(name, SKOS.prefLabel)): name for name in graph.subjects(RDF.type, SKOS.Concept)}  # fmt: skip

    found = concepts(PAIRS + ABROAD)
    assert set(found) == {tuple(rdflib.Literal(form, lang="en") for form in pair) for pair in PAIRS + ABROAD}
    assert concepts(ABROAD).items() < found.items()


def test_labels_name_the_meaning_where_there_are_several():
    pairs = [("PC", "personal computer"), ("PC", "Police Constable"), ("U.S.", "x"), ("R&D", "x"), ("ЖКХ", "x"), ("%", "?"), ("&", "!")]  # fmt: skip
    assert list(labels(pairs)) == [
        "PC-personal-computer",
        "PC-police-constable",
        "US",
        "R-D",
        "ЖКХ",
        "entry",
        "entry-2",
    ]


def test_more_entries_than_tex_holds_are_written_with_a_warning(caplog):
    entries = [{"short": f"S{number}", "long": "form"} for number in range(5_001)]
    written("latex", entries[1:])
    assert not caplog.text
    assert written("latex", entries).count("newacronym") == 5_001
    assert "5,001 entries may exceed" in caplog.text


@given(st.lists(st.tuples(FORMS | st.text("a2-", max_size=5), st.text("a2 %", max_size=3))))
def test_labels_are_unique_and_hold_no_syntax(pairs):
    found = list(labels(pairs))
    assert len(set(found) - {""}) == len(pairs)
    assert all(unicodedata.category(character)[0] in "LMN" for character in "".join(found).replace("-", ""))


@pytest.mark.tools
def test_lucene_reads_the_synonyms_and_keeps_meanings_apart(tmp_path, caplog):
    jars = [str(jar) for name in ("core", "analyzers-common") for jar in Path("/usr/share/java").glob(f"lucene-{name}-8*.jar")]  # fmt: skip
    if len(jars) < 2 or not shutil.which("javac"):
        pytest.skip("needs liblucene8-java and default-jdk-headless")
    out = exported(tmp_path, "solr", [*PAIRS, *ABROAD, ("%", "per cent"), ("½", "half")])
    source = Path(__file__).parents[1] / "support/Synonyms.java"
    command = ["java", "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-XX:TieredStopAtLevel=1", "-cp", os.pathsep.join(jars), source, out]  # fmt: skip
    lines = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout.splitlines()
    assert {tuple(line.split("\t")) for line in lines} == {way for pair in PAIRS + ABROAD for way in permutations(pair)}
    assert "index to hold: 2" in caplog.text


PREAMBLES = {
    "pdflatex": (r"\usepackage[T1]{fontenc}\usepackage{lmodern}", PAIRS),
    "xelatex": (r"\usepackage{fontspec}\setmainfont{Noto Serif CJK JP}", PAIRS + ABROAD),
}


@pytest.mark.tools
@pytest.mark.parametrize("engine", PREAMBLES)
def test_latex_prints_every_form_as_it_is(tmp_path, engine):
    def run(*command):
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", errors="replace")

    programs = all(map(shutil.which, (engine, "makeindex", "pdftotext", "fc-list")))
    if not (programs and run("kpsewhich", "glossaries.sty", "lmodern.sty").returncode == 0 and run("fc-list", "Noto Serif CJK JP").stdout):  # fmt: skip
        pytest.skip("needs texlive-latex-extra, texlive-xetex, lmodern, fonts-noto-cjk and poppler-utils")
    preamble, pairs = PREAMBLES[engine]
    exported(tmp_path, "latex", pairs).rename(tmp_path / "acronyms.tex")
    (tmp_path / "main.tex").write_text(
        rf"\documentclass{{article}}{preamble}\usepackage[nonumberlist,nopostdot]{{glossaries}}\makeglossaries\loadglsentries{{acronyms}}"
        r"\begin{document}\raggedright\Gls{PC-police-constable}\glsaddall\printglossaries\end{document}"
    )
    compile_ = (engine, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "main")
    for command in (compile_, ("makeindex", "-s", "main.ist", "-o", "main.gls", "main.glo"), compile_):
        done = run(*command)
        assert done.returncode == 0, done.stdout
    text = " ".join(run("pdftotext", "-layout", "main.pdf", "-").stdout.translate(str.maketrans("’‑", "'-")).split())
    assert "Police constable (PC)" in text
    assert [pair for pair in pairs if " ".join(pair) not in text] == []
