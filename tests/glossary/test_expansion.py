"""`resolve` and `expand`. The texts are made up."""

import dataclasses
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.dictionaries import entry, write_dictionary
from support.mining import mine
from support.release import RELEASED
from support.topics import BUS, CHANNEL, HEATING, TWO_MEANINGS, about

from abbrmine import Dictionary, InputError, expand, resolve


@pytest.fixture(scope="module")
def mined(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mined")
    mine(folder, [*TWO_MEANINGS, "The quick exchange register (QXR) is full.", about(CHANNEL, "tape", 0)])
    return Dictionary.load(folder / "out")


def meanings(text, **options):
    return [(use.short, use.long and use.long.lower(), use.source) for use in resolve(text, **options)]


def test_the_texts_own_definition_wins_before_and_after_it(mined):
    text = f"HP first. {about(HEATING, 'HP', 1)} Then horse power (HP) is measured."
    assert meanings(text, dictionary=mined) == [("HP", "horse power", "text")] * 3
    assert expand(text, dictionary=mined) == text


def test_a_second_definition_takes_over():
    text = "A heat pump (HP) hums, as an HP does. Its horse power (HP) is low, at 2 HP."
    assert [use.long for use in resolve(text)] == ["heat pump"] * 2 + ["horse power"] * 2


@pytest.mark.parametrize(("words", "long", "other"), [(HEATING, "heat pump", "host port"), (BUS, "host port", "heat pump")])  # fmt: skip
def test_context_chooses(mined, words, long, other):
    [use] = resolve(about(words, "HP", 1), dictionary=mined, general=False)
    assert (use.long, use.source, [each.long for each in use.alternatives]) == (long, "dictionary", [other])
    assert use.score > 0.5 > use.alternatives[0].score
    with pytest.raises(dataclasses.FrozenInstanceError):
        use.long = other


def test_a_context_that_fits_no_meaning_gets_none(mined):
    [use] = resolve(" ".join([CHANNEL, CHANNEL, "HP", CHANNEL]), dictionary=mined, general=False)
    assert (use.long, use.source, len(use.alternatives)) == (None, None, 2)
    assert meanings("Ask the ZQXV about it.") == [("ZQXV", None, None)]


def test_each_meaning_is_spelled_out_once_in_a_long_text(mined):
    paragraphs = [about(words, "HP", seed) for words in (HEATING, BUS) for seed in range(1, 4)]
    expected = [*paragraphs]
    expected[0], expected[3] = expected[0].replace("HP", "HP (heat pump)"), expected[3].replace("HP", "HP (host port)")
    assert expand("\n\n".join(paragraphs), dictionary=mined, general=False) == "\n\n".join(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Two QXRs and a QXR.", "Two QXRs (quick exchange register) and a QXR."),
        ("The Q.X.R. is full.", "The Q.X.R. (quick exchange register) is full."),
        ("The QXR's size.", "The QXR's (quick exchange register) size."),
        ("QXR size", "QXR (quick exchange register) size"),
        ("qxr size", "qxr (quick exchange register) size"),
        ("Set $QXR or the QXR.", "Set $QXR or the QXR (quick exchange register)."),
        ("", ""),
    ],
)
def test_plurals_dots_possessives_queries_and_code(mined, text, expected):
    assert expand(text, dictionary=mined) == expected


def test_expanding_again_changes_nothing(mined):
    once = expand("The QXR is read over USB.", dictionary=mined)
    assert once.lower() == "the qxr (quick exchange register) is read over usb (universal serial bus)."
    assert expand(once, dictionary=mined) == once


@pytest.mark.parametrize(
    ("text", "short", "long"),
    [
        ("The economy shrank, and GDP fell by 2% as exports and investment declined.", "GDP", "gross domestic product"),
        ("DNS server", "DNS", "domain name system"),
        ("Die SPD hat mit der Wahl im Bundestag die Mehrheit verloren.", "SPD", "sozialdemokratische partei deutschlands"),
    ],
)  # fmt: skip
def test_the_general_dictionary_needs_no_set_up_and_can_be_turned_off(text, short, long):
    assert meanings(text) == [(short, long, "general")]
    assert meanings(text, general=False) == [(short, None, None)]


@pytest.mark.parametrize("text", ["This is VERY IMPORTANT, so do NOT stop.", "who is it", "It returns -EINVAL."])
def test_words_and_constants_are_left_alone(text):
    assert resolve(text) == []


def test_earlier_dictionaries_come_first(tmp_path):
    ours, theirs = (
        Dictionary.load(write_dictionary(tmp_path / name, [entry("DNS", long, 1.0)]))
        for name, long in (("ours", "did not start"), ("theirs", "direct numerical simulation"))
    )
    assert meanings("DNS again", dictionary=[ours, theirs]) == [("DNS", "did not start", "dictionary")]
    assert meanings("DNS again", dictionary=(theirs, ours)) == [("DNS", "direct numerical simulation", "dictionary")]


def test_a_dictionary_of_the_first_release_works_from_its_long_forms_and_evidence():
    old = Dictionary.load(RELEASED / "glossary")
    for each in old:
        sentence = each.evidence[0]["sentence"] if each.evidence else each.short  # a reviewer added it
        text = sentence.replace(each.long, "").replace(f"({each.short})", each.short)
        found = {(use.short, use.long, use.source) for use in resolve(text, dictionary=old, general=False)}
        assert (each.short, each.long, "dictionary") in found, text


def test_wrong_arguments_say_what_to_give():
    with pytest.raises(TypeError, match="decode it"):
        resolve(b"GDP")
    with pytest.raises(TypeError, match=r"Dictionary\.load"):
        resolve("GDP", dictionary="glossary/")


PIECES = ["QXR", "QXRs", "Q.X.R.", "HP", "heat pump (HP)", "USB", "I/O", "'s", " ", " ", "\n\n", "\r\n", "(", ")", "the", "国連", "ＵＳＢ", "𝑥", "\u00a0", "e\u0301", "\ud800", "\x00"]  # fmt: skip


@settings(max_examples=100)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=20).map("".join))
def test_spans_slice_the_text_in_order_and_expanding_only_adds(mined, text):
    uses = resolve(text, dictionary=mined)
    assert all(use.short and text[slice(*use.span)] == use.short and 0 <= use.score <= 1 for use in uses)
    edges = [edge for use in uses for edge in use.span]
    assert edges == sorted(edges)
    rest = iter(expand(text, dictionary=mined))
    assert all(character in rest for character in text)


def save_encoder(folder, topics):
    """A real encoder, which knows only which topic a word belongs to."""
    import torch
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import StaticEmbedding
    from tokenizers import Tokenizer, models, pre_tokenizers

    words = {word: place for place, topic in enumerate(topics) for word in topic.split()}
    tokenizer = Tokenizer(models.WordLevel({word: number for number, word in enumerate(["?", *words])}, "?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    weights = torch.cat([torch.zeros(1, len(topics)), torch.eye(len(topics))[list(words.values())]])
    SentenceTransformer(modules=[StaticEmbedding(tokenizer, weights)]).save(str(folder), create_model_card=False)
    return folder


def test_an_encoder_chooses_by_words_that_no_profile_has(mined, tmp_path):
    encoder = save_encoder(tmp_path / "model", ["heat pump stove", "host port socket"])
    for query, long in (("HP stove", "heat pump"), ("HP socket", "host port")):
        [plain] = resolve(query, dictionary=mined, general=False)
        [helped] = resolve(query, dictionary=mined, general=False, encoder=encoder)
        assert plain.score < 0.6 < helped.score
        assert helped.long == long


def test_an_encoder_that_is_missing_says_so(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="cannot be loaded as an encoder"):
        resolve("HP", encoder=tmp_path)
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(InputError, match="pip install"):
        resolve("HP", encoder=tmp_path)
