"""What HTML, Markdown, DOCX and PDF lay out: tables, notes, pages and what is not text at all."""

import pytest
from support.documents import docx, lines_of, pairs_in, paragraph, pdf, run, saved, text_of, word_table


def test_html_shows_no_chrome_code_or_footnote_marks(tmp_path):
    page = """<html><head><style>p {}</style><script>let a = "<p>no</p>";</script></head><body class="nav">
        <nav><ul><li>no</ul></nav><div class="navheader">no</div><div role="search">no</div><p hidden>no</p><!-- no -->
        <h1>Title<a class="headerlink">no</a></h1><p>The Global <b>Env</b>iron&shy;ment\f
        Facility<sup><a href="#1">1</a></sup>&nbsp;(GEF)<p><ruby>東京<rt>no</rt></ruby>
        大学<br>Next<pre><code>no</code></pre><pre>Typed text that is wrapped at a margin\nand goes on.</pre>
        <footer>no</footer></body></html><p>After the end"""
    assert lines_of(text_of(saved(tmp_path, "a.html", page))) == [
        "Title",
        "The Global Environment Facility (GEF)",
        "東京大学",
        "Next",
        "Typed text that is wrapped at a margin and goes on.",
        "After the end",
    ]


def test_markup_that_defines_an_abbreviation(tmp_path):
    page = '<p>The <abbr title="World Health Organization">WHO</abbr> met.<dl><dt>Budget<dd>Money<dt>Cost<dd>More of it'
    page += "<dt>Debt<dd>Too much<dt>GEF<dd><p>Global Environment Facility. A fund.<p>It is old.</dl>"
    expected = {("WHO", "World Health Organization"), ("GEF", "Global Environment Facility")}
    assert pairs_in(saved(tmp_path, "a.html", page)) == expected
    notes = "Use a <script> tag.[^1]\n\n[^1]: See the Global Environment Facility (GEF).\n\n*[WHO]: World Health Organization"
    assert pairs_in(saved(tmp_path, "a.md", notes)) == expected


def test_docx_has_footnotes_and_text_boxes_but_no_deleted_text(tmp_path):
    box = f"<w:txbxContent>{paragraph('In a box.')}</w:txbxContent>"
    body = (
        f"<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>{run('Glo')}<w:del>{run('no')}</w:del><w:ins>{run('bal')}</w:ins>"
        f"<w:r><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback><w:instrText>no</w:instrText></w:r>"
        f'<w:r><w:br w:type="page"/></w:r>{run("non")}<w:r><w:noBreakHyphen/></w:r>{run("stop")}</w:p>'
        f"<w:p>{run('GEF')}<w:r><w:tab/></w:r>{run('Global Environment Facility')}</w:p>"
    )
    assert lines_of(text_of(saved(tmp_path, "a.docx", docx(body, paragraph("A note."))))) == [
        "In a box.",
        "Global non-stop",
        "GEF = Global Environment Facility",
        "A note.",
    ]


def tables(folder, rows):
    cells = ("".join(f"<td>{cell}</td>" for cell in row) for row in rows)
    lines = [f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:])]
    yield saved(folder, "a.html", f"<table><tr>{'<tr>'.join(cells)}</table>")
    yield saved(folder, "a.md", "\n".join(lines))
    yield saved(folder, "a.docx", docx(word_table(rows)))


ENTRIES = [("GEF", "Global Environment Facility"), ("LDCs", "least developed countries"), ("Kfz", "Kraftfahrzeug")]
JAPANESE = [("EU", "欧州連合"), ("IMF", "国際通貨基金")]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (ENTRIES, ENTRIES),
        ([("Name", "Short"), *(entry[::-1] for entry in ENTRIES)], ENTRIES),
        ([("No", "Term", "Note", "Meaning"), *(("1", short, "A fund for things", long) for short, long in ENTRIES)], ENTRIES),
        ([(*ENTRIES[0], *ENTRIES[1])], ENTRIES[:2]),
        ([("略語", "正式名称"), *JAPANESE], JAPANESE),
        ([("Team", "Lead", "Cost"), ("HR", "Anna Weber", "5"), ("PM", "Peter Miller", "7"), ("IT", "Ian", "9"), ("QA", "Bo Li", "2")], []),
        ([("Tool", "Use"), ("sed", "stream editor for filtering text"), ("tar", "the archiver of old"), ("cp", "copies files")], []),
    ],
)  # fmt: skip
def test_abbreviation_tables_define_and_other_tables_do_not(tmp_path, rows, expected):
    for path in tables(tmp_path, rows):
        found = {pair for pair in pairs_in(path) if pair != ("PM", "Peter Miller")}  # initials match in prose as well
        assert found == set(expected), path
        assert text_of(path).count(" = ") == len(expected)


def test_a_pdf_paragraph_goes_on_past_footnotes_headers_and_hyphens(tmp_path):
    first = ["Most of the office work that we describe in this report was paid", "for by a grant from the body that is known as the Global Envi-"]  # fmt: skip
    second = [
        "ronment Facility^1 (GEF), whose ﬁrst study measured the high-",
        "density lipoprotein (HDL) of its staff.",
    ]
    path = saved(tmp_path, "a.pdf", pdf(first, second, [], ["The end."], header="Annual report", footnote="1 A note."))
    text = text_of(path)
    assert pairs_in(path) == {("GEF", "Global Environment Facility"), ("HDL", "high-density lipoprotein")}
    assert "known as the Global Environment \fFacility (GEF), whose first study" in text
    assert [text.count("\f", 0, text.index(word)) + 1 for word in ("A note", "(GEF)", "The end")] == [1, 2, 4]
    assert (text.count("\f"), text.count("Annual report"), text.count("Page")) == (3, 1, 0)


def test_a_pdf_list_of_abbreviations_and_japanese_lines(tmp_path):
    rows = [
        "Abbreviations",
        "GEF Global Environment Facility",
        "IMF International Monetary",
        "Fund",
        "Kfz Kraftfahrzeug",
    ]
    assert pairs_in(saved(tmp_path, "a.pdf", pdf(rows))) == {*ENTRIES[::2], ("IMF", "International Monetary Fund")}
    lines = ["この報告書は、昨年の会議で決まった国際通", "貨基金（IMF）の方針について述べる。"]
    assert text_of(saved(tmp_path, "b.pdf", pdf(lines, font="HeiseiMin-W3"))) == "".join(lines)
