import json

import pytest
import spacy
from spacy.pipeline import merge_entities
from spacy.tokens import Doc, Span
from support.dictionaries import entry, write_dictionary

TEXT = "The Office for National Statistics says gross domestic product (GDP) rose. So GDP is up."


def test_the_spacy_component_marks_every_mention_and_survives_serialising():
    nlp = spacy.blank("en")
    nlp.add_pipe("abbrmine")
    doc = nlp("HP first. A heat pump (HP) hums; the HP, not HPs. Then horse power (HP) and HP.")
    for each in (doc, Doc(nlp.vocab).from_bytes(doc.to_bytes())):
        assert [(span.text, span._.long_form.text) for span in each._.abbreviations] == [("HP", "heat pump")] * 3 + [
            ("HP", "horse power")
        ] * 2
    assert doc[1:2]._.long_form is None
    assert nlp("Nothing here.")._.abbreviations == []


@pytest.fixture
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("abbrmine", config={"make_serializable": True})
    return nlp


def pairs(doc):
    return [(span.text, span._.long_form.text) for span in doc._.abbreviations]


def test_merging_tokens_moves_nothing(nlp):
    doc = nlp(TEXT)
    doc.ents = [Span(doc, 1, 5, "ORG"), Span(doc, 6, 9, "TERM")]
    assert pairs(merge_entities(doc)) == [("GDP", "gross domestic product")] * 2
    assert [token.text for token in doc if doc[token.i : token.i + 1]._.long_form] == ["GDP", "GDP"]
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[-5:-3])
    assert pairs(doc)[1] == ("So GDP", "gross domestic product")


def test_joined_and_cut_documents_keep_their_mentions(nlp):
    doc = Doc.from_docs([nlp("Nothing here."), nlp(TEXT), nlp("A heat pump (HP) hums.")])
    assert pairs(doc) == [("GDP", "gross domestic product")] * 2 + [("HP", "heat pump")]
    assert pairs(doc[-8:].as_doc(copy_user_data=True)) == [("HP", "heat pump")]
    assert pairs(doc[-14:].as_doc(copy_user_data=True)) == [("HP", "heat pump")]  # GDP has lost its definition
    assert pairs(nlp(doc)) == pairs(doc)


def test_a_mention_reads_as_a_span_and_as_scispacys_dict(nlp):
    first = nlp(TEXT)._.abbreviations[0]
    assert isinstance(first, Span)
    assert (first[0].text, first.start, "long_text" in first, first.get("other")) == ("GDP", 10, True, None)
    assert json.loads(json.dumps(dict(first))) == {
        **{"short_text": "GDP", "short_start": 10, "short_end": 11},
        **{"long_text": "gross domestic product", "long_start": 6, "long_end": 9},
    }


def test_undefined_mentions_are_resolved_on_request(tmp_path):
    write_dictionary(tmp_path, [entry("QXR", "quick exchange register", 0.97)])
    text, found = "A heat pump (HP) has a QXR and a USB port.", []
    for config in ({}, {"resolve": True}, {"dictionary": str(tmp_path), "general": False}):
        nlp = spacy.blank("en")
        nlp.add_pipe("abbrmine", config=config)
        found.append({short: long.lower() for short, long in pairs(Doc(nlp.vocab).from_bytes(nlp(text).to_bytes()))})
    assert found == [
        {"HP": "heat pump"},
        {"HP": "heat pump", "USB": "universal serial bus"},
        {"HP": "heat pump", "QXR": "quick exchange register"},
    ]
