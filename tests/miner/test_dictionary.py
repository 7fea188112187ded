"""What the shipped models keep, merge and leave out. The texts are made up."""

import json
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from support.mining import mine, pairs

from abbrmine.miner.ranker.shipped import shipped
from abbrmine.miner.ranker.trees import read_trees

CASES = [case for case in map(json.loads, (Path(__file__).parents[1] / "data/cases.jsonl").read_text("utf-8").splitlines()) if case["format"] == "text"]  # fmt: skip
FAR = " So it went on." * 30


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_one_sentence_is_enough(tmp_path, case):
    parts = {short.split()[0] for short, _ in case["pairs"] if " " in short}  # the IWA of "IWA 1987" is no mistake
    found = pairs(mine(tmp_path, [case["text"]], "--lang", case["lang"]))
    assert {pair for pair in found if pair[0] not in parts} == set(map(tuple, case["pairs"]))


def test_a_name_is_linked_to_its_initials_and_a_chance_match_is_not(tmp_path):
    text = (
        f"Last year the Federal Communications Commission met.{FAR} The FCC ruled, and the FCC said why."
        f"{FAR} Bring bread, cheese and a new hat soon.{FAR} The NHS replied on BBC radio."
    )
    assert pairs(mine(tmp_path, [text])) == {("FCC", "Federal Communications Commission")}
    assert pq.read_table(tmp_path / "out/undefined.parquet")["short"].to_pylist() == ["BBC", "NHS"]


@pytest.mark.parametrize(
    ("language", "texts", "short", "variants"),
    [
        ("de", ["Er lebte in der Deutschen Demokratischen Republik (DDR).", "Die Deutsche Demokratische Republik (DDR) war ein Staat.", "Aus der Deutschen Demokratischen Republik kam er, aus der DDR."], "DDR", ["Deutsche Demokratische Republik", "Deutschen Demokratischen Republik"]),
        ("ru", ["Страны Содружества Независимых Государств (СНГ) согласны.", "Содружество Независимых Государств было создано давно. В СНГ входят многие.", "Совет Содружества Независимых Государств (СНГ) собрался."], "СНГ", ["Содружество Независимых Государств", "Содружества Независимых Государств"]),
        ("en", ["A graphical user interface (GUI) helps.", "Most graphical user interfaces (GUIs) have windows.", "The graphical user interface (GUI) froze."], "GUI", ["graphical user interface", "graphical user interfaces"]),
    ],
)  # fmt: skip
def test_variants_are_one_entry_under_the_citation_form(tmp_path, language, texts, short, variants):
    [entry] = mine(tmp_path, [*texts, f"Only {short}.", f"Only {variants[0]}."], "--lang", language)
    assert (entry["short"], entry["long"], entry["variants"], entry["documents"]) == (short, variants[0], variants, 3)
    for place in entry["evidence"]:
        text = texts[int(place["document"][1:])]
        assert text[place["long_start"] : place["long_end"]] in variants
        assert text[place["short_start"] : place["short_end"]] == short
        assert text.startswith(place["sentence"], place["sentence_start"])


def test_a_cut_off_form_is_no_entry_of_its_own_but_another_meaning_is(tmp_path):
    texts = [
        "The Organization of American States (OAS) met. Many American States left the OAS.",
        "The Organization of American States (OAS) voted.",
        "She draws an old age supplement (OAS).",
    ]
    assert pairs(mine(tmp_path, texts)) == {("OAS", "Organization of American States"), ("OAS", "old age supplement")}


def test_languages_mix_and_one_needs_no_word_lists(tmp_path):
    texts = ["Polska Akademia Nauk (PAN) ma siedzibę w Warszawie.", "国際通貨基金（IMF）は報告した。", "Le produit intérieur brut (PIB) a crû."]  # fmt: skip
    expected = {("PAN", "Polska Akademia Nauk"), ("IMF", "国際通貨基金"), ("PIB", "produit intérieur brut")}
    assert pairs(mine(tmp_path, texts)) == expected


def test_the_undefined_list_has_no_numerals_or_shouted_words(tmp_path):
    mine(
        tmp_path,
        [
            "Henry VIII did NOT use a VPN, not once and not twice. He had no VPN.\nGENERAL PROVISIONS\nCAUTION Be careful.\nNor 0xFF, 50MB or a SELECT to select."
        ],
    )
    [row] = pq.read_table(tmp_path / "out/undefined.parquet").to_pylist()
    assert (row["short"], row["documents"], row["occurrences"]) == ("VPN", 1, 2)
    assert row["evidence"][0]["sentence"] == "Henry VIII did NOT use a VPN, not once and not twice."


@pytest.mark.parametrize("model", ["final", "fold0", "trust"])
def test_the_shipped_models_read_the_features_that_exist(tmp_path, model):
    mine(tmp_path, ["A heat pump (HP)."], "--keep-work")
    [features] = tmp_path.glob("out/.work/*/extended/features.parquet")
    made = {*pq.read_schema(features).names[3:], "cbow_cosine", "lsa_cosine", "rank", "prominence", "rank_against_best"}
    assert set(read_trees(shipped(model)).names) <= made


def test_program_code_and_options_are_no_entries(tmp_path):
    text = (
        "Use l (list) or -s (signing).\nR_USER = ruser <- get()\nThe server (HTTPS: http://host/s) needs potassium (K)."
    )
    assert pairs(mine(tmp_path, [text])) <= {("K", "potassium")}
