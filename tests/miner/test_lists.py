"""The two lists tell the truth about the short forms that the documents use. The texts are made up."""

import pyarrow.parquet as pq
import pytest
from support.mining import mine, pairs
from support.topics import BUS, CHANNEL, HEATING, TWO_MEANINGS, about

from abbrmine.cli import main
from abbrmine.text.kinship import are_kin, content_words


def undefined(folder):
    return {row["short"]: row for row in pq.read_table(folder / "out/undefined.parquet").to_pylist()}


def shares(entries):
    return {(entry["short"], entry["long"]): round(entry["share"], 2) for entry in entries}


@pytest.fixture
def manual():
    one_off = f"A program controlled interrupt (PCI) is raised. {about(CHANNEL, 'PCI', 0)}"
    return [one_off, *(about(BUS, "PCI", seed) for seed in range(19))]


def test_a_one_off_meaning_does_not_take_over(tmp_path, manual):
    assert shares(mine(tmp_path, manual)) == {("PCI", "program controlled interrupt"): 0.05}
    row = undefined(tmp_path)["PCI"]
    assert (row["documents"], row["suggestion"].lower(), row["suggestion_source"]) == (
        19,
        "peripheral component interconnect",
        "general",
    )
    assert row["evidence"][0]["document"] != "d0"


def test_suggestions_change_nothing_but_their_own_columns(tmp_path, manual):
    (tmp_path / "ours.csv").write_text("Partial Card Inventory;PCI\nOther Thing;OT\n")
    entries = mine(tmp_path, manual, "--no-general")
    assert undefined(tmp_path)["PCI"]["suggestion"] is None
    assert mine(tmp_path, manual, "--reference", str(tmp_path / "ours.csv")) == entries == mine(tmp_path, manual)
    for long in ("Partial Card Inventory", "Plain Cable Index"):  # kept work notices that a reference has changed
        (tmp_path / "ours.csv").write_text(f"Abbreviation,Meaning\nPCI,{long}\n")
        mine(tmp_path, manual, "--reference", str(tmp_path / "ours.csv"), "--keep-work")
        row = undefined(tmp_path)["PCI"]
        assert (row["suggestion"], row["suggestion_source"]) == (long, str(tmp_path / "ours.csv"))


def test_another_glossary_suggests_the_meaning_that_fits(tmp_path):
    (tmp_path / "other").mkdir()
    mine(tmp_path / "other", TWO_MEANINGS)
    for words, long in ((HEATING, "heat pump"), (BUS, "host port")):
        assert mine(tmp_path, [about(words, "HP", 1)], "--reference", str(tmp_path / "other/out")) == []
        assert undefined(tmp_path)["HP"]["suggestion"] == long


def test_a_missing_reference_stops_the_run_at_once(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("A heat pump (HP).")
    assert main(["mine", str(tmp_path / "a.txt"), "--out", str(tmp_path / "out"), "--reference", "gone.csv"]) == 1
    assert "gone.csv cannot be opened" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_each_use_goes_to_the_meaning_of_its_topic(tmp_path):
    texts = [
        *TWO_MEANINGS,
        *(about(HEATING, "HPs", seed) for seed in range(1, 7)),
        *(about(BUS, "HP", seed) for seed in (1, 2)),
    ]
    assert shares(mine(tmp_path, texts)) == {("HP", "heat pump"): 0.7, ("HP", "host port"): 0.3}
    assert not undefined(tmp_path)


def test_the_lists_hold_after_a_review(tmp_path, manual):
    def reviewed(*rows):
        (tmp_path / "out/review.tsv").write_text("verdict\tshort\tlong\n" + "".join(f"{row}\n" for row in rows))
        return shares(mine(tmp_path, manual))

    (tmp_path / "out").mkdir()
    assert reviewed("no\tPCI\tprogram controlled interrupt", "no\tPCI\tPeripheral Component Interconnect") == {}
    assert (undefined(tmp_path)["PCI"]["documents"], undefined(tmp_path)["PCI"]["suggestion"]) == (20, None)
    assert reviewed("yes\tPCI\tprogram controlled interrupt") == {("PCI", "program controlled interrupt"): 0.05}
    assert "PCI" in undefined(tmp_path)
    assert reviewed("yes\tPCI\tPeripheral Component Interconnect")["PCI", "Peripheral Component Interconnect"] == 0.95
    assert not undefined(tmp_path)


@pytest.mark.parametrize("others", [0, 1, 400])
@pytest.mark.parametrize(
    ("sentence", "pair"),
    [
        ("XDP (eXpress Data Path) runs early.", ("XDP", "eXpress Data Path")),
        ("Use the Software Package Data Exchange (SPDX) identifiers.", ("SPDX", "Software Package Data Exchange")),
    ],
)
def test_a_plain_definition_is_an_entry_alone_or_among_many_uses(tmp_path, sentence, pair, others):
    assert pair in pairs(
        mine(tmp_path, [sentence, *(about(BUS, pair[0] if others > 1 else "cable", seed) for seed in range(others))])
    )


@pytest.mark.parametrize("others", [0, 1, 400])
def test_unrelated_documents_change_nothing(tmp_path, others):
    texts = ["国際海事機関（IMO）が規則を定めた。", *(about(BUS, "cable", seed) for seed in range(others))]
    assert pairs(mine(tmp_path, texts)) == {("IMO", "国際海事機関")}


def test_a_plural_definition_is_listed_under_the_usual_singular_and_its_verdict_holds(tmp_path):
    texts = ["Host bus adapters (HBAs) are cards.", "One HBA failed, and another HBA took over."]
    assert pairs(mine(tmp_path, texts)) == {("HBA", "Host bus adapter")}
    (tmp_path / "out/review.tsv").write_text("verdict\tshort\tlong\nno\tHBAs\thost bus adapters\n")
    assert mine(tmp_path, texts) == []
    assert undefined(tmp_path)["HBA"]["occurrences"] == 3


def test_the_undefined_list_joins_variants_and_leaves_out_what_is_no_abbreviation(tmp_path):
    texts = [
        "Each QXR has an LED, or two LEDs, and the QXRs obey the Q.X.R. rules. Turn WoL on, since WoL is off, or else WOL fails.",
        "It returns -EINVAL, or EBUSY, or -EFROBNED. Set $MYDIRS, VRFNAME and XXXX for the AD7991 or QXR0.",
        "See the README and do NOT ignore the WARNING, for this is VERY IMPORTANT. The cpu is a CPU, and cpu 2 is a cpu.",
        "Smith JA, Jones KL, Brown MN et al. and J.R.R. Tolkien wrote part III of it.",
    ]
    mine(tmp_path, texts)
    assert {short: row["occurrences"] for short, row in undefined(tmp_path).items()} == {
        "QXR": 3,
        "WoL": 3,
        "LED": 2,
        "CPU": 1,
    }


def test_clipped_words_are_no_conflict_and_a_numbered_instance_is_no_meaning(tmp_path):
    texts = [
        "The Digital Equipment Corporation (DEC) made them.",
        "We met the Digital Equipment Corp (DEC) in May.",
        "Syslog follows RFC5424 (RFC) too.",
    ]
    [entry] = mine(tmp_path, texts)
    assert (sorted(entry["variants"]), entry["share"]) == (
        ["Digital Equipment Corp", "Digital Equipment Corporation"],
        1,
    )


@pytest.mark.parametrize(
    ("one", "other", "kin"),
    [
        ("Process Identifier", "process ID", True),
        ("Remote DMA", "remote direct memory access", True),
        ("Direct Rendering Manager", "Direct Rendering Management", True),
        ("Virtual Memroy", "virtual memory", True),
        ("Organisation internationale de normalisation", "Organización Internacional de Normalización", True),
        ("most significant bit", "most significant byte", False),
        ("network interface card", "network interface controller", False),
        ("Internet Protocol", "intellectual property", False),
        ("Austrian National Library", "Australian National Library", False),
        ("Level 1 cache", "Level 12 cache", False),
    ],
)
def test_kinship(one, other, kin):
    one, other = content_words(one, None), content_words(other, None)
    assert are_kin(one, other) == are_kin(other, one) == kin


@pytest.mark.parametrize(
    "sentence",
    [
        "Name an encoding (e.g., gzip) and an implementation (i.e., the newest one).",
        "Make the variable substitution (so the sum is 2), as the Akademie der Wissenschaften (Wien) did.",
    ],
)
def test_an_aside_is_no_plain_definition(tmp_path, sentence):
    assert mine(tmp_path, [sentence, *[f"It is so in Wien, e.g., i.e. on day {day}." for day in range(50)]]) == []


def test_a_letter_has_its_meaning_only_beside_the_long_form(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/review.tsv").write_text("verdict\tshort\tlong\nyes\tA\tadenine\n")
    texts = ["The base adenine (A) pairs well.", *["A strand has many bases, and one base is adenine."] * 9]
    assert shares(mine(tmp_path, texts)) == {("A", "adenine"): 0.1}


def test_a_part_of_a_long_form_does_not_spell_it_out(tmp_path):
    texts = [f"Take it at dinner (AD). {HEATING}", f"The dinner of AD 79. {BUS}", f"AD: at dinner. {CHANNEL}"]
    assert pairs(mine(tmp_path, texts)) == {("AD", "at dinner")}
    assert pq.read_table(tmp_path / "out/senses.parquet")["defining"].to_pylist() == [2]


def test_names_and_headings_are_not_undefined_but_a_files_suffix_may_be(tmp_path):
    mine(tmp_path, ["SYNOPSIS\n\nRun SetEnv on NetBSD, where PHP reads a php file in php mode. QXS has two QXSes."])
    assert {short: row["occurrences"] for short, row in undefined(tmp_path).items()} == {"QXS": 2, "PHP": 1}
