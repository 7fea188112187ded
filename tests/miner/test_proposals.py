"""The candidates of `extended`, and how they are grouped into variants."""

import random
import string

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from abbrmine.extractors.definition import define
from abbrmine.miner.features.forms import split_phrases
from abbrmine.miner.features.variants import content_words, find_leaders, find_nested
from abbrmine.miner.proposals.definitions import _without_lead_in
from abbrmine.miner.proposals.merge import merge_sightings
from abbrmine.miner.proposals.sightings import block_sightings
from abbrmine.storage.schemas import PROPOSALS, SIGHTINGS
from abbrmine.storage.tables import read_table, write_tables
from abbrmine.text.blocks import make_block
from abbrmine.text.keys import short_key

FAR = " so it goes on." * 20


def sightings(texts, language=None, first=0):
    return block_sightings(make_block(texts, language or "und", first), language)


@pytest.mark.parametrize(
    ("language", "short", "long"),
    [
        ("en", "FCC", "Federal Communications Commission"),
        ("en", "UNSW", "University of New South Wales"),  # a skipped word
        ("en", "CENTCOM", "Central Command"),  # syllables
        ("en", "FBS", "Collegiate Football Bowl Subdivision"),  # the whole name around a match
        ("en", "MBTs", "Main Battle Tanks"),
        ("en", "CD-ROM", "Compact Disc Read Only Memory"),
        ("de", "BGB", "Bürgerliches Gesetzbuch"),  # a letter from inside a compound
        ("es", "ICAO", "Organización de Aviación Civil Internacional"),  # reordered
        ("es", "EE. UU.", "Estados Unidos"),
        ("ru", "МВД РФ", "Министерство внутренних дел Российской Федерации"),
        ("ja", "海自", "海上自衛隊"),
        ("ja", "改憲", "憲法改正"),
        ("fi", "SAK", "Suomen Ammattiliittojen Keskusjärjestö"),  # a language without word lists
    ],
)
def test_a_phrase_far_from_its_short_form_is_proposed(language, short, long):
    rows = sightings([f"; {long};{FAR} {short};", f"Elsewhere {short}."], language).to_pylist()
    [row] = [row for row in rows if (row["short"], row["long"]) == (short, long)]
    assert (row["passages"], row["defined"], row["document"]) == (1, 0, 0)


def test_forms_in_different_documents_are_no_pair():
    assert set(sightings(["The Federal Communications Commission", "FCC rules"])["long"].to_pylist()) == {""}


def test_the_extractor_adds_what_letters_alone_cannot():
    rows = sightings(["Wer ein Kraftfahrzeug (Kfz) führt, haftet."], "de").to_pylist()
    assert [(row["long"], row["bracketed"], row["reversed"]) for row in rows if row["defined"]] == [
        ("Kraftfahrzeug", 1, 0)
    ]


WORDS = ["Able", "Baker", "able", "baker", "of", "AB", "BA", "ABs", "A.B.", "z.", "B.", "(", ")", "-", ",", ".", "\n", "2", "東京", "大学", "東大", "𝒜", "é", "_"]  # fmt: skip
documents = st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=25).map(" ".join).filter(str.strip), min_size=2, max_size=4)  # fmt: skip


@settings(max_examples=60)
@given(documents)
def test_every_place_slices_its_document(texts):
    for row in sightings(texts).to_pylist():
        text = texts[row["document"]]
        if row["occurrences"]:
            assert short_key(text[row["short_start"] : row["short_end"]]) == row["short"]
            assert " ".join(text[row["long_start"] : row["long_end"]].split()) == row["long"]


@settings(max_examples=30)
@given(texts=documents)
@example(texts=["AB Able", "Able"])
@example(texts=["AB Able Baker", "( Able Baker , AB z", ". B."])
def test_the_proposals_do_not_depend_on_the_shards(tmp_path_factory, texts):
    folder = tmp_path_factory.mktemp("shards")
    shards = {"whole": sightings(texts), "head": sightings(texts[:1]), "tail": sightings(texts[1:], first=1)}
    for name, rows in shards.items():
        write_tables(folder / name, SIGHTINGS, [rows])
    merge_sightings([folder / "whole"], folder / "one", max_per_short=3)
    merge_sightings([folder / "tail", folder / "head"], folder / "two", max_per_short=3)
    assert read_table(folder / "one", PROPOSALS).to_pylist() == read_table(folder / "two", PROPOSALS).to_pylist()


def content(longs, language=None):
    return content_words(split_phrases(pa.array(longs), language)), np.array([0, len(longs)])


@pytest.mark.parametrize(
    ("language", "one", "other", "same"),
    [
        ("de", "Deutsche Demokratische Republik", "deutschen demokratischen Republik", True),
        ("ru", "Содружество Независимых Государств", "Содружества Независимых Государств", True),
        ("ru", "Европейский суд по правам человека", "Европейским судом по правам человека", True),
        ("en", "graphical user interface", "graphical user interfaces", True),
        ("en", "World Health Organization", "World Health Organisation", True),
        ("en", "Hyper Text Markup Language", "HyperText Markup Language", True),
        ("fr", "Union européenne", "l'Union européenne", True),
        ("it", "Autorità nazionale anticorruzione", "Autorita' nazionale anticorruzione", True),
        (None, "Polska Akademia Nauk", "Polskiej Akademii Nauk", True),
        ("en", "American Psychological Association", "American Psychiatric Association", False),
        ("en", "Australian Football League", "American Football League", False),
        ("en", "personal computer", "personal communicator", False),
        ("ja", "中華民国", "中華人民共和国", False),
    ],
)
def test_variants(language, one, other, same):
    assert find_leaders(*content([one, other], language)).tolist() == [0, 0 if same else 1]


@given(st.lists(st.lists(st.sampled_from(["Alpha", "Bravo", "Delta"]), min_size=1, max_size=4).map(" ".join), min_size=1, max_size=6))  # fmt: skip
def test_nesting_is_containment(longs):
    expected = {(a, b) for a, inner in enumerate(longs) for b, outer in enumerate(longs) if inner in outer != inner}
    assert set(map(tuple, find_nested(*content(longs)).tolist())) == expected


@pytest.mark.parametrize(
    ("short", "long", "kept"),
    [
        ("DFU", "Gründungsmitgliedern der Deutschen Friedensunion", "Deutschen Friedensunion"),
        ("MHH", "Humanmedizin an der Medizinischen Hochschule Hannover", "Medizinischen Hochschule Hannover"),
        ("BBF", "Bundesministerium für Bildung und Forschung", None),
        ("NSF", "Fonds der Nationalen Sportförderung", None),
    ],
)
def test_a_lead_in_that_gives_no_letter_is_cut(short, long, kept):
    text = f"{long} ({short})"
    found = define(text, (len(long) + 2, len(text) - 1), (0, len(long)), 1)
    assert _without_lead_in(found, text, "de").long == (kept or long)


def test_a_table_of_codes_does_not_pair_everything_with_everything():
    generator = random.Random(0)
    names = [
        " ".join(f"{letter}olden" for letter in generator.choices(string.ascii_uppercase, k=3)) for _ in range(2400)
    ]
    codes = ["".join(word[0] for word in name.split()) for name in names]
    rows = sightings(["\n".join(map(" ".join, zip(codes, names, strict=True)))])
    found = set(zip(rows["short"].to_pylist(), rows["long"].to_pylist(), strict=True))
    assert found >= set(zip(codes, names, strict=True))
    assert len(found) < 15 * len(codes)
