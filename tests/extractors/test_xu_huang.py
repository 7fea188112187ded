import hashlib

import pytest
from support.labels import bioc, labelled_documents, write_jsonl
from support.server import DumpServer

import abbrmine
from abbrmine.cli import main
from abbrmine.download import labelled
from abbrmine.evaluation.experiments import precision_recall_f1
from abbrmine.extractors.xu_huang.acronyms import is_likely_acronym, likely_acronyms
from abbrmine.extractors.xu_huang.features import FEATURES, candidates
from abbrmine.readers.labelled import Labelled, read_labelled


def candidates_of(text):
    spans, features = candidates(next(likely_acronyms(text)))
    return {
        text[start:end]: dict(zip(FEATURES, row.tolist(), strict=True))
        for (start, end), row in zip(spans, features, strict=True)
    }


def test_the_three_conditions():
    assert all(map(is_likely_acronym, ["ROM", "AIDS", "mRNA", "3D", "AT&T", "TNF a", "ABCDEFGHIJ"]))
    assert not any(map(is_likely_acronym, ["R", "ABCDEFGHIJK", "A B C", "-AB", "rom", "The", "London", "Smith"]))


def test_the_candidates_of_figure_1():
    words = ["stands", "for", "Read", "Only", "Memory"]
    assert set(candidates_of("ROM stands for Read Only Memory")) == {
        " ".join(words[a:b]) for b in range(6) for a in range(b)
    }


def test_both_limits_are_inclusive_and_punctuation_counts():
    found = candidates_of("ROM , " + " ".join(f"w{number}" for number in range(1, 30)))
    assert max(len(candidate.split()) for candidate in found) == 6
    assert "w10 w11 w12 w13 w14 w15" in found
    assert "w11" not in found


def test_candidates_stay_in_the_sentence():
    assert set(candidates_of("It ends here. Then ROM came. And went")) == {"Then", "came", "came.", "."}


def test_features_of_figure_2():
    row = candidates_of("it is called Read Only Memory, or ROM for short")["Read Only Memory"]
    expected = {
        "offset": 0.2,
        "expansion_length": 0.3,
        "on_the_left": 1,
        "all_letters_on_initials": 1,
        "capitalised_words": 1,
    }
    assert {name: row[name] for name in expected} == pytest.approx(expected)
    assert [each.seen_before for each in likely_acronyms("The DOM is a Document Object Model (DOM)")] == [False, True]


@pytest.mark.parametrize(
    ("text", "longs"),
    [
        ("ROM stands for Read Only Memory", ["Read Only Memory"]),
        ("the Department of Energy (DOE) and the Bank of Upper Canada (BUC)", ["Bank of Upper Canada"]),
        ("an X-ray photoelectron spectroscopy (XPS) run", ["X-ray photoelectron spectroscopy"]),
        ("We used methoxychlor (MXC).", []),
    ],
)
def test_the_pattern_baseline(text, longs):
    assert [found.long for found in abbrmine.extract(text, method="afp") if found.short != "DOE"] == longs


def test_a_users_model_learns_their_labels(tmp_path):
    labels = write_jsonl(tmp_path / "labels.jsonl", labelled_documents(60))
    assert main(["train", str(labels), "--out", str(tmp_path / "model.json")]) == 0
    [unseen] = labelled_documents(1, seed=1)
    own, shipped = (
        abbrmine.extract(unseen["text"], method="svm", model=model) for model in (tmp_path / "model.json", None)
    )
    assert [[found.short, found.long] for found in own] == unseen["pairs"]
    assert [[found.short, found.long] for found in shipped] != unseen["pairs"]


def test_a_definition_without_a_candidate_is_a_miss():
    document = Labelled(
        "a", None, "A heat pump (HP) and cold air (CA)", frozenset([("hp", "heat pump"), ("x", "y"), ("z", "y")])
    )
    assert precision_recall_f1(abbrmine.extract, [document]) == (1 / 2, 1 / 3, 2 / 5)


def test_both_formats_give_the_same_labels(tmp_path):
    (tmp_path / "a.xml").write_bytes(bioc(labelled_documents(3)))
    assert read_labelled(tmp_path / "a.xml") == read_labelled(write_jsonl(tmp_path / "a.jsonl", labelled_documents(3)))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xml", bioc(labelled_documents(3))[:-30], "truncated"),
        ("a.jsonl", b'{"text": "a", "pairs": ["A", "b"]}', "line 1"),
        ("a.jsonl", b"", "no labelled"),
    ],
)
def test_bad_labels_are_named(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(abbrmine.InputError, match=f"{name}.*{message}"):
        read_labelled(tmp_path / name)


def test_a_public_set_must_have_its_pinned_checksum(tmp_path, monkeypatch):
    path, content = labelled.PUBLIC_SETS["ab3p"][0], bioc(labelled_documents(3))
    with DumpServer() as server:
        server.files[f"/mirror/dumps/{path}"] = content
        settings = {"mirror": server.url, "retries": 0, "backoff": 0}
        with pytest.raises(abbrmine.InputError, match=r"wrong checksum.*svm\.mirror"):
            labelled.download_labelled("ab3p", tmp_path / "ab3p.xml", **settings)
        monkeypatch.setitem(labelled.PUBLIC_SETS, "ab3p", (path, hashlib.sha256(content).hexdigest()))
        labelled.download_labelled("ab3p", tmp_path / "ab3p.xml", **settings)
    assert (tmp_path / "ab3p.xml").read_bytes() == content
