import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.documents import lines_of

from abbrmine.readers.html import html_text
from abbrmine.readers.layout.tables import table_lines
from abbrmine.readers.layout.unwrap import is_wrapped, unwrap
from abbrmine.readers.markdown import markdown_text

WORDS = ["the", "of", "and", "Global", "Environment", "Facility", "(GEF)", "fund,", "pays", "école", "наук", "2026"]
SENTENCES = st.lists(st.sampled_from(WORDS), min_size=3, max_size=60).map(lambda words: f"We {' '.join(words)} end.")
MESSY = st.text("aB é東、.-‐\xad\n\n\f\r\t (=|1#", max_size=120)
FULL = "This first line is long enough to reach the margin with its "


@given(st.lists(SENTENCES, min_size=1, max_size=4), st.integers(40, 120), st.sampled_from(["", "   "]))
def test_wrapped_paragraphs_come_back(paragraphs, width, indent):
    text = "\n\n".join(
        textwrap.fill(each, width, initial_indent=indent, subsequent_indent=indent) for each in paragraphs
    )
    assert lines_of(unwrap(text)) == paragraphs


@given(st.lists(SENTENCES, min_size=1, max_size=6))
def test_a_paragraph_a_line_stays_so(paragraphs):
    text = "\n".join(paragraphs)
    assert unwrap(text) == text
    assert not is_wrapped(text)


@given(st.text("国際通貨基金のはを、", min_size=1, max_size=200), st.integers(20, 50))
def test_japanese_lines_join_without_a_space(words, width):
    text = f"本{words}。"
    assert unwrap("\n".join(text[at : at + width] for at in range(0, len(text), width))) == text


@given(MESSY)
def test_page_breaks_and_letters_are_neither_made_nor_lost(text):
    assert unwrap(text).count("\f") == text.count("\f")
    one_page = text.replace("\f", " ")
    assert list(filter(str.isalnum, unwrap(one_page))) == list(filter(str.isalnum, one_page))


@pytest.mark.parametrize(
    "text",
    [
        "Introduction\nThe text under a heading is not joined to it, though no line parts them.",
        "GEF: Global Environment Facility, which pays for it all\nUNDP: United Nations Development Programme, which does not",
        "kg = kilogram, the unit of mass that is used in this report\nkm = kilometre, the unit of length that is used in this report",
        "- the first item of a list is as long as a line of prose\n- and so is the second item of that list, or very nearly",
        "United Nations Development Programme\nIntergovernmental Panel on Climate Change\nInternational Atomic Energy Agency",
        "| a row of a table is as long as a line of prose | one |\n| and so is the second row of that same table | two |",
        "DNS does name servers no harm",
    ],
)
def test_lines_that_are_no_prose_stay(text):
    assert unwrap(text) == text


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        ("envi-\nronment", "environment"),
        ("Envi\xad\nronment", "Environment"),
        ("non-\nEuropean", "non-European"),
        ("well-\nknown, as is well-known", "well-known, as is well-known"),
        ("line-\nlong", "line-long"),
        ("pre-\nand post-war", "pre- and post-war"),
        ("end-to-\nend", "end-to-end"),
        ("\x1b[32mown\x1b[0m\nnew\xa0words\0", "own new words"),
        ("about\n2.9 million", "about 2.9 million"),
        ("TCP/\nIP ofﬁce", "TCP/IP office"),
    ],
)
def test_a_hyphen_stays_only_if_it_is_the_words_own(broken, mended):
    assert unwrap(f"{FULL}{broken} here.") == f"{FULL}{mended} here."


def test_a_sentence_crosses_the_pages_of_an_rfc():
    def page(number, body):
        return f"\nRFC 9999        Heat Pumps        May 2026\n\n\n{body}\n\n\nDoe        Standards Track        [Page {number}]\n"

    glossary = "   HP      Heat Pump\n\n   COP     Coefficient of\n           Performance"
    pages = [
        page(1, "   Hello."),
        page(2, f"   {FULL}Global"),
        page(3, f"   Environment Facility (GEF).\n\n{glossary}"),
    ]
    assert lines_of(unwrap("\f".join(pages)))[-3:] == [
        f"\f{FULL}Global \fEnvironment Facility (GEF).",
        "HP = Heat Pump",
        "COP = Coefficient of Performance",
    ]


TAGS = [
    f"<{end}{tag}>"
    for tag in ["p", "table", "tr", "td", "dl", "dt", "dd", "pre", "code", "abbr", "br", "sup", "a", "nav"]
    for end in ("", "/")
]


@given(st.lists(st.sampled_from([*TAGS, "GEF", "Global Environment Facility", "-\n", "\f", "\0", "|", "```", "&#12;"])))
def test_any_markup_is_read_and_makes_no_page_break(pieces):
    for read in (html_text, markdown_text):
        assert "\f" not in read("".join(pieces), "page")


@given(st.lists(st.lists(st.lists(st.sampled_from(["GEF", "Global Environment Facility", "5", "Abbr."]), max_size=2))))
def test_a_table_loses_no_cell(rows):
    cells = [cell for line in table_lines(rows) for cell in line.replace(" = ", " | ").split(" | ")]
    assert sorted(cells) == sorted(text for row in rows for cell in row for text in cell)
