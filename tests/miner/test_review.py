import csv

import numpy as np
import openpyxl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.dictionaries import AWKWARD, entry, write_dictionary

from abbrmine import InputError
from abbrmine.cli.export import run_export
from abbrmine.miner.review.apply import apply_review
from abbrmine.miner.review.sheet import find_review, start_review
from abbrmine.miner.review.verdicts import read_review
from abbrmine.storage.schemas import DICTIONARY
from abbrmine.storage.spreadsheets import read_sheet, write_rows
from abbrmine.storage.workbooks import read_workbook

ENTRIES = pa.Table.from_pylist(
    [
        entry("PC", "personal computer", 0.9, variants=["personal computers"]),
        entry("PC", "police constable", 0.8),
        entry("ЖКХ", "жилищного хозяйства", 0.7, variants=["жилищное хозяйство", "жилищному хозяйству"]),
        entry("EU", "european union", 0.6),
        entry("HP", "heat pump", 0.1),
    ],
    DICTIONARY,
).append_column("row", [range(5)])
KEPT = np.array([True, True, True, True, False])


def outcome(folder):
    table = apply_review(ENTRIES, KEPT, read_review(find_review(folder)))
    assert table.schema == ENTRIES.schema
    return table.to_pylist()


def reviewed(folder, *rows):
    (folder / "review.csv").write_text("\n".join(["short,long,verdict", *rows]), encoding="utf-8")
    return outcome(folder)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([], {0: 0.9, 1: 0.8, 2: 0.7, 3: 0.6}),
        (["PC,police constable,", "pc,police constable,no"], {0: 0.9, 1: 0.8, 2: 0.7, 3: 0.6}),
        (["ＰＣ,Personal-Computers,no"], {1: 0.8, 2: 0.7, 3: 0.6}),
        (["HP,Heat Pump,yes", "HP,heat pump,yes"], {0: 0.9, 1: 0.8, 2: 0.7, 3: 0.6, 4: 1}),
        (["\u200bPC,police\xa0con\xadstable\u200e,no"], {0: 0.9, 2: 0.7, 3: 0.6}),
        (["Oct-4,octamer-binding factor 4,yes"], {0: 0.9, 1: 0.8, 2: 0.7, 3: 0.6, None: 1}),
        (["PC,,no"], {2: 0.7, 3: 0.6}),
        (["PC,police constable,yes", "PC,,no"], {1: 1, 2: 0.7, 3: 0.6}),
        (["PC,police constable,no", "PC,Police Chief,yes"], {0: 0.9, 2: 0.7, 3: 0.6, None: 1}),
    ],
)
def test_verdicts_decide_which_rows_stay(tmp_path, rows, expected):
    assert {row["row"]: row["score"] for row in reviewed(tmp_path, *rows)} == expected
    assert not KEPT[4]


def test_an_absent_pair_is_added_once(tmp_path):
    added = reviewed(tmp_path, "CFO,chief financial officer,yes", "CFO,Chief Financial Officer,yes")[4:]
    assert added == [entry("CFO", "chief financial officer", 1, documents=0) | {"evidence": None, "row": None}]


def test_a_correction_within_an_entry_keeps_its_evidence(tmp_path):
    rows = reviewed(tmp_path, "EU,european union,no", "EU,European Union,yes", "ЖКХ,жилищного хозяйства,no", "ЖКХ,жилищное хозяйство,yes", "PC,personal computer,no")  # fmt: skip
    _, police, housing, union, _ = ENTRIES.to_pylist()
    assert rows == [
        police,
        housing | {"long": "жилищное хозяйство", "score": 1, "variants": ["жилищное хозяйство", "жилищному хозяйству"]},
        union | {"long": "European Union", "score": 1, "variants": ["European Union"]},
    ]


def test_only_a_whole_rejection_reaches_the_undefined_list(tmp_path):
    reviewed(tmp_path, "TODO,,no", "PC,police constable,no")
    review = read_review(find_review(tmp_path))
    assert [review.rejects_short(short) for short in ("TODO", "ＴＯＤＯ", "todo", "PC")] == [True, True, False, False]


@pytest.mark.parametrize(("yes", "no"), [("Accept", "REJECT"), ("y", "n."), ("WAHR", "FALSCH"), ("１", "0"), ("✔️", "✗"), ("○", "×"), ("Да", "нет"), ("'+", "-")])  # fmt: skip
def test_the_usual_words_and_marks(tmp_path, yes, no):
    assert [row["row"] for row in reviewed(tmp_path, f"HP,heat pump,{yes}", f"PC,,{no}")] == [2, 3, 4]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["PC,a,maybe"], "line 2: 'maybe' is no verdict"),
        (["PC,a,X"], "line 2.*a tick or a cross"),
        (["PC,a,yes", "", "PC,a,no"], "line 4.*contradicts.*line 2"),
        (["PC,,yes"], "line 2.*without a long form"),
        ([",personal computer,no"], "line 2.*no short form"),
        (["2-Sep,septin 2,yes"], "line 2.*changed a form into '2-Sep'"),
        (["1.00E+05,a clone,yes"], "line 2.*changed a form"),
        (["???,???????? ?????????,yes"], "line 2.*UTF-8"),
    ],
)
def test_a_doubtful_row_is_named(tmp_path, rows, message):
    with pytest.raises(InputError, match=rf"review\.csv, {message}"):
        reviewed(tmp_path, *rows)


def test_a_rejection_that_matches_nothing_is_a_warning(tmp_path, caplog):
    assert len(reviewed(tmp_path, "PC,police constable,no", "PC,personel computer,no", "TODO,,no")) == 3
    assert "line 3: the rejection of PC = personel computer matches no entry. " in caplog.text


@pytest.mark.parametrize(("name", "separator", "encoding"), [("Review.CSV", ";", "cp1251"), ("review.txt", "\t", "utf-16"), ("review.tsv.txt", ",", "utf-8-sig")])  # fmt: skip
def test_files_as_spreadsheets_save_them(tmp_path, name, separator, encoding):
    rows = [["My review"], [], ["Verdict", "Short form", "Long form", "Note"], ["no ", " ЖКХ", "жилищное  хозяйство", "a; b"], [""] * 4]  # fmt: skip
    with (tmp_path / name).open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator).writerows(rows)
    review = read_review(find_review(tmp_path), language="ru")
    assert apply_review(ENTRIES, KEPT, review)["row"].to_pylist() == [0, 1, 3]


def test_a_workbook_beside_the_starting_sheet(tmp_path):
    start_review(ENTRIES, tmp_path / "review.tsv")
    book = openpyxl.Workbook()
    book.active.append(["Notes, on a sheet of their own"])
    sheet = book.create_sheet("Mine")
    for row in ([], ["short", "long", "verdict"], ["HP", "heat\npump", True], ["PC", None, 0]):
        sheet.append(row)
    book.save(tmp_path / "review.xlsx")
    assert [row["row"] for row in outcome(tmp_path)] == [2, 3, 4]
    sheet.append(["EU", "european union", "perhaps"])
    book.save(tmp_path / "review.xlsx")
    with pytest.raises(InputError, match=r"review\.xlsx, sheet 'Mine', row 5"):
        outcome(tmp_path)


@pytest.mark.parametrize("name", ["review.xlsx", "review.numbers", "review.csv"])
def test_an_unreadable_review_is_never_passed_over(tmp_path, name):
    (tmp_path / name).write_text("something else")
    with pytest.raises(InputError, match=name):
        outcome(tmp_path)


def test_lock_files_backups_and_empty_files_hold_no_verdicts(tmp_path):
    for name in ("~$review.xlsx", ".~lock.review.csv#", "review.tsv.bak", "reviews.csv"):
        (tmp_path / name).write_text("short,long,verdict\nPC,,no")
    (tmp_path / "review.tsv").touch()
    assert len(outcome(tmp_path)) == 4
    assert find_review(tmp_path / "absent") == []


@pytest.mark.parametrize("name", ["review.tsv", "REVIEW.csv", "review.xlsx"])
def test_starting_never_touches_a_review(tmp_path, name):
    (tmp_path / name).write_text("mine")
    assert not start_review(ENTRIES, tmp_path / "review.tsv")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "mine"}


@pytest.mark.parametrize("source", ["start", "csv", "tsv"])
def test_our_own_sheets_come_back_with_verdicts(tmp_path, source):
    pairs = [*AWKWARD, ("SEPT2", "septin 2"), ("1E5", "'tis a\tclone"), ("TRUE", "-true\x07"), ("Why?", "what?s")]
    entries = [entry(*pair) for pair in pairs]
    table, path = pa.Table.from_pylist(entries, DICTIONARY), tmp_path / "sheet.tsv"
    if source == "start":
        assert start_review(table, path)
        assert len(read_review([path])) == 0
        path.write_text(path.read_text("utf-8").replace("\n\t", "\nyes\t"), "utf-8")
    else:
        run_export(write_dictionary(tmp_path, entries), form=source, out=path)
        header, *lines = path.read_text("utf-8").splitlines()
        separator = header[len("\ufeffshort")]
        path.write_text(
            "\n".join([f"{header}{separator}verdict", *(f"{line}{separator}yes" for line in lines)]), "utf-8"
        )
    result = apply_review(table, np.zeros(len(table), bool), read_review([path]))
    assert result.to_pylist() == [each | {"score": 1} for each in entries]


@settings(max_examples=30)
@given(st.lists(st.lists(st.sampled_from([*"'\"=+-@;,|#1eж", "mar", "true"]), min_size=1, max_size=5).map("".join), min_size=10), st.sampled_from(",\t"))  # fmt: skip
def test_guarded_cells_are_read_back_as_they_were(tmp_path_factory, texts, separator):
    path = tmp_path_factory.getbasetemp() / "cells.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        write_rows(file, ["text", "other"], ([text, "x"] for text in texts), separator=separator, for_excel=True)
    assert [row["text"] for _, row in read_sheet(path, {"text": ["text"], "other": ["other"]})] == texts


def test_a_stray_cell_at_the_foot_of_a_workbook_adds_no_rows(tmp_path):
    book = openpyxl.Workbook()
    for cell, value in {
        "B3": "verdict",
        "C3": "short",
        "D3": "long",
        "B5": "no",
        "C5": "HP",
        "D5": "heat pump",
        "J1048576": "oops",
    }.items():
        book.active[cell] = value
    book.save(tmp_path / "review.xlsx")
    [(_, rows)] = read_workbook(tmp_path / "review.xlsx")
    assert [number for number, _ in rows] == [3, 5, 1048576]
    assert read_review([tmp_path / "review.xlsx"]).rejected["HP"]["heat pump"].place.endswith("row 5")
