import json
import subprocess
import sys
import unicodedata

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.dictionaries import entry, quote, write_dictionary

import abbrmine
from abbrmine.cli.export import run_export
from abbrmine.cli.lookup import run_lookup
from abbrmine.glossary.spellings import ShortForms
from abbrmine.storage.plain import json_line, plain
from abbrmine.storage.schemas import DICTIONARY, EVIDENCE, GOLD
from abbrmine.storage.tables import write_tables

ENTRIES = [
    entry("PC", "personal computer", 0.9, variants=["Personal Computer"], evidence=[quote("A personal computer (PC).", "PC", "personal computer", document="a.pdf", page=4)]),
    entry("GPS", "Global Positioning System", 0.85),
    entry("GDP", "gross domestic product", 0.8),
    entry("pc", "parsec", 0.7),
    entry("PC", "police constable", 0.6, documents=0, evidence=[]),
    entry("U.S.", "United States", 0.5),
    entry("APIs", "application programming interfaces", 0.4),
    entry("DN", "distinguished name", 0.3),
    entry("ЖКХ", "жилищно-коммунальное хозяйство", 0.2),
]  # fmt: skip


@pytest.fixture
def folder(tmp_path):
    return write_dictionary(tmp_path, ENTRIES, undefined=["CFO"])


@pytest.mark.parametrize(
    ("typed", "scores"),
    [("PC", [0.9, 0.6]), ("pc", [0.7]), ("Pc", [0.9, 0.7, 0.6]), ("us", [0.5]), ("ＧＤＰ", [0.8]), (" g.d.p. ", [0.8]), ("GDPs", [0.8]), ("GDP’s", [0.8]), ("API", [0.4]), ("жкх", [0.2]), ("DNS", []), ("", []), ("...", [])],
)  # fmt: skip
def test_lookup_prefers_the_exact_spelling(folder, typed, scores):
    dictionary = abbrmine.Dictionary.load(folder)
    assert [found.score for found in dictionary.lookup(typed)] == scores
    assert (typed in dictionary) == bool(scores)


def test_a_dictionary_is_a_collection_and_a_frame(folder):
    dictionary = abbrmine.Dictionary.load(str(folder / "dictionary.parquet"))
    assert [vars(each) for each in dictionary] == ENTRIES
    assert len(dictionary) == len(set(dictionary)) == 9
    assert None not in dictionary
    frame = dictionary.to_pandas()
    assert list(frame.columns) == DICTIONARY.names
    assert frame["long"].tolist() == [each["long"] for each in ENTRIES]


def test_an_empty_dictionary(tmp_path):
    dictionary = abbrmine.Dictionary.load(write_dictionary(tmp_path, []))
    assert (len(dictionary), list(dictionary), dictionary.lookup("PC"), len(dictionary.to_pandas())) == (0, [], [], 0)


def test_evidence_without_pages_is_read(tmp_path):
    older = DICTIONARY.set(5, pa.field("evidence", pa.list_(pa.struct([f for f in EVIDENCE if f.name != "page"]))))
    write_tables(tmp_path / "dictionary.parquet", older, [pa.Table.from_pylist(ENTRIES, older)])
    assert abbrmine.Dictionary.load(tmp_path).lookup("PC")[0].evidence == [ENTRIES[0]["evidence"][0] | {"page": None}]


def test_the_command_prints_meanings_with_their_evidence(folder, capsys):
    assert run_lookup(folder, "PC") == 0
    assert capsys.readouterr() == (
        "PC = personal computer  (score 0.90, 2 documents)\n    also: Personal Computer\n    a.pdf, page 4: A personal computer (PC).\n"
        "PC = police constable  (score 0.60, added by a reviewer)\n",
        "",
    )


def test_the_command_finds_rows_far_apart(tmp_path, capsys):
    entries = [entry(f"S{number % 5001}", f"form {number}", evidence=[]) for number in range(10_010)]
    run_lookup(write_dictionary(tmp_path, entries), "S0", form="jsonl")
    assert list(map(json.loads, capsys.readouterr().out.splitlines())) == entries[::5001]


@pytest.mark.parametrize(("typed", "ending"), [("GPD", "Near spellings: GDP, GPS"), ("cfo", "is used in 3 documents but never defined."), ("(?", "dictionary.parquet.")])  # fmt: skip
def test_a_miss_says_what_is_known(folder, capsys, typed, ending):
    assert run_lookup(folder, typed) == 1
    out, err = capsys.readouterr()
    assert out == ""
    assert err.rstrip().endswith(ending)


@pytest.mark.parametrize("form", ["text", "jsonl"])
def test_control_characters_never_reach_the_terminal(tmp_path, capsys, form):
    codes = "\x1b[2J\x9b1m\x07\x7f\u202e"
    evidence = [quote(f"AB{codes} a{codes}b", "AB", document=codes)]
    write_dictionary(tmp_path, [entry("AB", f"a{codes}b", variants=[codes], evidence=evidence), entry("AC\x1b", "a c")])
    assert (run_lookup(tmp_path, "AB", form=form), run_lookup(tmp_path, "AD\x1b", form=form)) == (0, 1)
    assert "".join(capsys.readouterr()).replace("\n", "").isprintable()


DAMAGE = {
    "missing": (lambda path: path.unlink(), "does not exist"),
    "empty": (lambda path: path.write_bytes(b""), "is damaged"),
    "cut": (lambda path: path.write_bytes(path.read_bytes()[:-200]), "is damaged"),
    "overwritten": (lambda path: path.write_bytes(b"PAR1" + bytes(1500) + path.read_bytes()[1504:]), "is damaged"),
    "foreign": (lambda path: pq.write_table(pa.table({"short": [1]}), path), "not a dictionary"),
    "another table": (lambda path: write_tables(path, GOLD, []), "not a dictionary"),
    "lost a column": (lambda path: pq.write_table(pq.read_table(path).drop_columns("short"), path), "is damaged"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_bad_input_names_the_file(folder, damage):
    spoil, message = DAMAGE[damage]
    spoil(folder / "dictionary.parquet")
    uses = (abbrmine.Dictionary.load, lambda at: run_lookup(at, "PC"), lambda at: run_export(at, form="csv", out=at / "a.csv"))  # fmt: skip
    for use in uses:
        with pytest.raises(abbrmine.InputError, match=rf"dictionary\.parquet.*{message}"):
            use(folder)
    assert not list(folder.glob("*a.csv"))


def test_a_folder_of_corpora_points_to_one(tmp_path):
    write_dictionary(tmp_path / "papers", ENTRIES)
    with pytest.raises(abbrmine.InputError, match=r"such as .*papers"):
        abbrmine.Dictionary.load(tmp_path)


def test_arrow_is_imported_only_on_use():
    code = "import sys, abbrmine, abbrmine.cli; assert 'pyarrow' not in sys.modules and 'Dictionary' in dir(abbrmine)"
    subprocess.run([sys.executable, "-c", code], check=True)


@given(st.lists(st.text("aAbs.Ｂé' ", min_size=1, max_size=4), min_size=1))
def test_every_short_form_finds_exactly_its_own_rows(shorts):
    index = ShortForms(shorts)
    for short in shorts:
        assert index.rows(short) == [row for row, other in enumerate(shorts) if other == short]


@given(st.text("ABCÉЖ", min_size=2, max_size=6), st.sampled_from([str.lower, ".".join, "{}s".format, lambda text: unicodedata.normalize("NFD", text)]))  # fmt: skip
def test_a_respelled_short_form_is_found(short, respell):
    assert ShortForms(["XY", short]).rows(respell(short)) == [1]


@given(st.text())
def test_plain_text_and_json_have_no_controls(text):
    assert json.loads(json_line(text)) == text
    assert plain(plain(text)) == plain(text)
    assert not {"Cc", "Zl", "Zp"} & set(map(unicodedata.category, plain(text) + json_line(text)))


@pytest.fixture
def shared(tmp_path):
    entries = [
        entry("PCI", "program controlled interrupt", 0.95, share=0.004),
        entry("VM", "virtual memory", 0.9, share=0.2),
        entry("VM", "virtual machine", 0.8, variants=["virtual machines"], share=0.8),
        entry("CPU", "central processing unit", 0.8, share=0.01),
    ]
    suggestions = {
        "PCI": "Peripheral Component Interconnect",
        "CPU": "Central Processing Units",
        "UDP": "User Datagram Protocol",
    }
    return write_dictionary(tmp_path, entries, ["PCI", "CPU", "UDP"], suggestions)


def test_the_most_used_meaning_comes_first_with_its_share(shared, capsys):
    assert [each.long for each in abbrmine.Dictionary.load(shared).lookup("VM")] == [
        "virtual machine",
        "virtual memory",
    ]
    assert run_lookup(shared, "VM") == 0
    assert capsys.readouterr().out.startswith("VM = virtual machine  (score 0.80, 2 documents, share 80%)")


def test_a_one_off_meaning_comes_with_a_warning_and_a_suggestion_is_marked(shared, capsys):
    assert run_lookup(shared, "PCI") == 0
    out, err = capsys.readouterr()
    assert "share under 1%" in out
    assert "no document defines. Suggestion: Peripheral Component Interconnect (source: general)." in err
    assert run_lookup(shared, "UDP") == 1
    assert "never defined. Suggestion: User Datagram Protocol (source: general)." in capsys.readouterr().err


def test_a_long_form_finds_its_entry(shared, capsys):
    assert [each.short for each in abbrmine.Dictionary.load(shared).lookup("Virtual-Machines")] == ["VM"]
    assert run_lookup(shared, "virtual memory") == 0
    assert capsys.readouterr().out.count("VM = ") == 1


def test_synonyms_leave_out_a_rare_meaning_but_not_one_that_is_only_seldom_defined(shared, capsys):
    def exported(form, **options):
        assert run_export(shared, form=form, **options) == 0
        return capsys.readouterr()

    out, err = exported("solr")
    assert [line.split(",")[0] for line in out.splitlines()[1:]] == ["VM", "VM", "CPU"]
    assert "left out 1 meaning" in err
    assert "interrupt" in exported("solr", min_share=0).out
    assert "memory" not in exported("solr", min_share=0.5).out
    assert exported("csv").out.splitlines()[1].endswith(",0.004")
