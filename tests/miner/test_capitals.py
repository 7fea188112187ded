"""Text set in capitals."""

import random
import re

import pytest
from support.mining import mine, pairs

from abbrmine.miner.proposals.sightings import PASSAGE_WORDS, block_sightings
from abbrmine.text.blocks import make_block

LATIN, CYRILLIC, GREEK = "abcdefghilmnoprstu", "абвгдеиклмнопрсту", "αβγδεικλμνοπρτυ"


def sentences(alphabet, count=150):
    """Prose of made-up words, with a definition in every tenth sentence."""
    generator = random.Random(0)
    vocabulary = ["".join(generator.choices(alphabet, k=generator.randint(2, 9))) for _ in range(600)]
    for number in range(count):
        words = generator.choices(vocabulary, k=15)
        if number % 10 == 0:
            words.insert(8, f"({''.join(word[0] for word in words[5:8]).upper()})")
        yield " ".join(words) + "."


def sightings(texts):
    return block_sightings(make_block(texts, "und"), None)


def used(texts):
    return {row["short"] for row in sightings(texts).to_pylist() if row["occurrences"] and not row["long"]}


def mostly_upper(text):
    generator = random.Random(text)
    return re.sub(r"\w+", lambda word: word[0].upper() if generator.random() < 0.85 else word[0], text)


@pytest.mark.parametrize("alphabet", [LATIN, CYRILLIC, GREEK], ids=["Latin", "Cyrillic", "Greek"])
@pytest.mark.parametrize("shout", [str.upper, mostly_upper])
@pytest.mark.parametrize(
    "arrange",
    [list, lambda texts: [" ".join(texts)], lambda texts: ["\n".join(f'<p class="body">{text}</p>' for text in texts)]],
    ids=["many", "one", "markup"],
)
def test_capitals_add_few_proposals(alphabet, shout, arrange):
    """They add some, since any word may be part of a name, whose initials earn more than those of small words."""
    texts = list(sentences(alphabet))
    assert len(sightings(arrange(map(shout, texts)))) <= 3 * len(sightings(arrange(texts)))


def test_a_word_in_brackets_is_a_short_form_in_its_own_passage_only():
    text = "THE PUMP (HOT) IS HERE. " + "THE WATER IS HOT. " * (PASSAGE_WORDS // 2)
    [row] = [row for row in sightings([text]).to_pylist() if row["short"] == "HOT" and row["passages"]]
    assert row["passages"] == 1


def test_what_is_defined_or_has_digits_stays_a_short_form():
    assert used(["THE HEAT PUMP (HP) PLAYS NO MP3 FILE. GDP (GROSS DOMESTIC PRODUCT) FELL."]) == {"HP", "MP3", "GDP"}


@pytest.mark.parametrize("text", ["The US EPA IRIS database", "NATO, IRIS, EPA, WHO", "NATO\nIRIS\nEPA\nWHO"])
def test_short_forms_side_by_side_are_not_text_in_capitals(text):
    assert used([text]) >= {"EPA", "IRIS"}


def test_ordinary_text_beside_a_stretch_in_capitals_keeps_its_short_forms():
    assert used(["THIS COMES WITH NO WARRANTY. " * 10 + "so it goes on. " * 10 + "Ask the FCC."]) == {"FCC"}


def test_a_long_stretch_in_capitals_counts_however_much_else_the_passage_holds():
    assert used(["THIS COMES WITH NO WARRANTY. " * 80 + "so it goes on. " * 1000]) == set()


def test_definitions_in_capitals_become_entries(tmp_path):
    texts = [
        "THE HEAT PUMP (HP) WARMS THE HOUSE IN WINTER. A GOOD HP NEEDS LITTLE POWER.",
        "МИНИСТЕРСТВО ВНУТРЕННИХ ДЕЛ (МВД) СООБЩИЛО ОБ ЭТОМ ВЧЕРА ВЕЧЕРОМ.",
    ]
    assert pairs(mine(tmp_path, texts)) == {("HP", "HEAT PUMP"), ("МВД", "МИНИСТЕРСТВО ВНУТРЕННИХ ДЕЛ")}
