import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.workflow import rows

from abbrmine.extractors.schwartz_hearst import schwartz_hearst
from abbrmine.glass.candidates import merge_mentions
from abbrmine.glass.mentions import block_mentions, find_mentions
from abbrmine.storage import partitions
from abbrmine.storage.schemas import MENTIONS
from abbrmine.text.blocks import make_block, write_blocks
from abbrmine.text.keys import short_key

SETTINGS = {"passage_words": 10_000, "near_similarity": 0.25, "far_similarity": 0.5}
PIECES = [
    "AB",
    "ABC",
    "Able",
    "baker",
    "Cord",
    "of",
    "İ",
    "ß",
    "é",
    "東京",
    "大学",
    "東大",
    "（",
    *"() ,.-'\n",
    " ",
    " ",
]
texts = st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8"), max_size=40).map("".join)


def mentions(*documents, **settings):
    found = block_mentions(make_block(documents, "ja"), **SETTINGS | settings)
    return [dict(zip(MENTIONS.names, row, strict=True)) for row in found]


def system_2(*documents, **settings):
    return {(row["short"], row["long"]): row for row in mentions(*documents, **settings) if row["cooccurring"]}


def candidates(folder, shards, **settings):
    for number, documents in enumerate(shards):
        write_blocks(enumerate(documents, sum(map(len, shards[:number]))), folder / "tokens", language="en")
        find_mentions(folder / "tokens", folder / f"mentions{number}", **SETTINGS)
    paths = [folder / f"mentions{number}" for number in range(len(shards))]
    merge_mentions(paths, folder / "candidates", **{"threshold": 0, "max_per_short": 100} | settings)
    return rows(folder / "candidates")


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("We use a hidden Markov model (HMM) here.", [("HMM", "hidden Markov model")]),
        ("Buoys report SST (sea surface temperature).", [("SST", "sea surface temperature")]),
        ('A "low traffic zone" ("LTZ"; see below).', [("LTZ", "low traffic zone")]),
        ("Transmis à l'Agence régionale d'équipement (ARE).", [("ARE", "Agence régionale d'équipement")]),
        ("Eine Umweltverträglichkeitsprüfung (UVP).", [("UVP", "Umweltverträglichkeitsprüfung")]),
        ("Ein Kraftfahrzeug (Kfz).", [("Kfz", "Kraftfahrzeug")]),
        ("Росси́йская Федера́ция (РФ)", [("РФ", "Росси́йская Федера́ция")]),
        ("昨年、東京大学（東大）が", [("東大", "東京大学")]),
        ("the heat recovery\nunit (HRU)", [("HRU", "heat recovery unit")]),
        ("Checked a long pipe. Station four (PSF) lies there.", []),
        ("(DRAFT) It rained (Smith et al., 2011) in (ii) 1990 (1991) on maps (and pens).", []),
        ("Alpha one two three four five beta (AB)", []),
    ],
)
def test_schwartz_hearst(text, pairs):
    assert [(found.short, found.long) for found in schwartz_hearst(text)] == pairs


@given(st.lists(texts, min_size=1, max_size=3))
def test_every_mention_slices_its_own_document(documents):
    for row in mentions(*documents, "Able baker (AB)", passage_words=7):
        text = [*documents, "Able baker (AB)"][row["document"]]
        assert short_key(text[row["short_start"] : row["short_end"]]) == row["short"]
        assert text[row["long_start"] : row["long_end"]].split() == row["long"].split()


@pytest.mark.parametrize(
    ("text", "pair", "distance"),
    [
        ("The Bank of Upper Canada fell. Much later BUC paid.", ("BUC", "Bank of Upper Canada"), 3),
        ("MSL stands for mean sea level.", ("MSL", "mean sea level"), 2),
        ("Die Umweltverträglichkeitsprüfung, kurz UVP", ("UVP", "Umweltverträglichkeitsprüfung"), 1),
        ("L'Espace économique européen, dit l'EEE", ("EEE", "Espace économique européen"), 2),
        ("東京大学は古い。東大は", ("東大", "東京大学"), 2),
    ],
)
def test_system_2_needs_no_parentheses(text, pair, distance):
    assert {key: row["distance"] for key, row in system_2(text).items()} == {pair: distance}


def test_system_2_ignores_parentheses():
    with_them, without = (
        system_2(f"A heat recovery unit {short} hums")["HRU", "heat recovery unit"] for short in ("(HRU)", "HRU")
    )
    assert (with_them["distance"], with_them["similarity"]) == (without["distance"], without["similarity"])


def test_system_2_stays_inside_a_document_and_a_passage():
    assert not system_2("Upper Canada", "UC")
    far = "Upper Canada " + "word " * 100 + "UC"
    assert system_2(far)
    assert not system_2(far, passage_words=60)


def test_a_weak_resemblance_counts_only_nearby():
    assert system_2("the unit cost, or UC")
    assert not system_2("the unit cost was high for all but one UC")


def test_merging_sums_counts_and_picks_the_commonest_spelling(tmp_path):
    shards = [["Heat Pump is here, said HP", "a heat-pump (HP)"], ["so heat-pump (HP) and heat-pump (HP)"]]
    [pair] = candidates(tmp_path, shards)
    expected = {
        "long": "heat-pump",
        "variants": ["heat-pump", "Heat Pump"],
        "defined": 3,
        "cooccurring": 3,
        "distance": 0,
    }
    assert pair.items() >= {**expected, "document": 1}.items()


def test_the_threshold_and_the_bound_come_after_merging_and_spare_definitions(tmp_path):
    shards = [["Heat Pump, HP. High Pass."], ["Heat Pump, HP. So horse power (HP)"]]
    scores = {row["long"]: row["system_2"] for row in candidates(tmp_path, shards)}
    assert max(scores, key=scores.get) == "Heat Pump"
    for settings in ({"threshold": scores["Heat Pump"] - 0.01}, {"max_per_short": 1}):
        kept = {row["long"]: row["system_2"] for row in candidates(tmp_path, shards, **settings)}
        assert kept == {"Heat Pump": scores["Heat Pump"], "horse power": 0}


def test_disk_partitions_change_nothing(tmp_path, monkeypatch):
    documents = [f"{a}aaa {b}bbb ({a}{b}), {a}xxx {b}yyy" for a in "ABCDE" for b in "FGHIJ"] * 2
    whole = candidates(tmp_path, [documents])
    monkeypatch.setattr(partitions, "PARTITION_ROWS", 9)
    assert len(whole) == 50
    assert candidates(tmp_path, [documents[:7], documents[7:]]) == whole
