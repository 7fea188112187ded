import json

import pytest
from support.labels import bioc, labelled_documents, write_jsonl

from abbrmine.errors import InputError
from abbrmine.readers.labelled import read_labelled


@pytest.mark.parametrize(
    ("between", "joiner"),
    [("</passage><passage>", "\n"), ("</sentence><sentence>", " ")],
    ids=["passages", "sentences"],
)
def test_parts_of_a_bioc_document_may_reuse_ids(tmp_path, between, joiner):
    documents = list(labelled_documents(2))
    inner = between.join(bioc([each]).decode().split("<passage>")[1].split("</passage>")[0] for each in documents)
    inner = f"<sentence>{inner}</sentence>" if "sentence" in between else inner
    (tmp_path / "a.bioc").write_text(f"<collection><document><passage>{inner}</passage></document></collection>")
    [whole] = read_labelled(tmp_path / "a.bioc")
    first, second = read_labelled(write_jsonl(tmp_path / "a.jsonl", documents))
    assert (whole.text, whole.pairs) == (first.text + joiner + second.text, first.pairs | second.pairs)


@pytest.mark.parametrize("indent", [None, 2])
def test_labels_in_an_array_equal_those_on_lines(tmp_path, indent):
    documents = list(labelled_documents(3))
    (tmp_path / "a.json").write_text(json.dumps(documents, indent=indent))
    assert read_labelled(tmp_path / "a.json") == read_labelled(write_jsonl(tmp_path / "a.jsonl", documents))
    (tmp_path / "a.json").write_text(json.dumps([*documents, {"text": "", "pairs": "HP"}], indent=indent))
    with pytest.raises(InputError, match='item 4: give "pairs" as a list'):
        read_labelled(tmp_path / "a.json")


def test_a_missing_text_field_names_no_option_that_train_lacks(tmp_path):
    with pytest.raises(InputError, match=r'line 1: no "text" among the fields x, pairs. Name the text field "text".$'):
        read_labelled(write_jsonl(tmp_path / "a.jsonl", [{"x": "A b (AB)", "pairs": [["AB", "A b"]]}]))


@pytest.mark.parametrize(("text", "warns"), [("Driver’s licence (DL)", True), ("Driver's\u00a0Licence (DL)", False)])
def test_labels_that_are_not_in_their_text_are_pointed_out(tmp_path, caplog, text, warns):
    read_labelled(write_jsonl(tmp_path / "a.jsonl", [{"text": text, "pairs": [["DL", "driver's licence"]]}]))
    assert ("1 of 2 labelled forms are not in their text" in caplog.text) == warns
