import re

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.workflow import rows

from abbrmine.errors import InputError
from abbrmine.gold.build import build_gold
from abbrmine.pairs.vocabulary import build_vocabulary
from abbrmine.storage import partitions
from abbrmine.storage.schemas import DOCUMENTS, GOLD
from abbrmine.storage.tables import read_table, write_tables
from abbrmine.text import blocks
from abbrmine.text.counts import (
    count_groups,
    count_pairs,
    count_shard,
    index_pairs,
    read_counts,
    sum_counts,
    write_index,
)
from abbrmine.text.keys import long_key
from abbrmine.text.sentences import sentence_around
from abbrmine.text.words import tokenise

phrases = st.lists(st.sampled_from(["a", "b", "ab", "A", "."]), min_size=1, max_size=3).map(" ".join)


@given(st.text() | st.text("aU.&é\u0301\u3099 \n東京のパーｶﾞ𠮷ไทย（"))
def test_tokens_join_back_into_the_text(text):
    assert "".join(tokenise(text, "ja")) == text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The U.S. and AT&T-led l'Union.", "The U.S. and AT&T - led l ' Union ."),
        ("Росси́йская Федера́ция", "Росси́йская Федера́ция"),
        ("東京大学のNHK（放送）", "東京 大学 の NHK （ 放送 ）"),
    ],
)
def test_words(text, words):
    assert [token.strip() for token in tokenise(text, "und")] == words.split()


@given(
    st.lists(st.lists(phrases).map(" ".join), min_size=1),
    st.lists(st.tuples(phrases, phrases.map(str.lower)), min_size=1),
)
def test_counts_equal_a_plain_search(texts, pairs):
    def occurrences(phrase, documents):
        return [len(re.findall(f"(?= {re.escape(phrase)} )", f" {text} ")) for text in documents]

    index = index_pairs([[short] for short, _ in pairs], [[long] for _, long in pairs])
    counts = count_pairs(index, [blocks.make_block(texts, "en")])
    for (short, long), *found in zip(pairs, *counts, strict=True):
        shorts, longs = occurrences(short, texts), occurrences(long, map(str.lower, texts))
        assert found == [sum(map(all, zip(shorts, longs, strict=True))), sum(shorts), sum(longs)]
    holding = [map(min, occurrences(short, texts), occurrences(long, map(str.lower, texts))) for short, long in pairs]
    together = count_groups(index, [blocks.make_block(texts, "en")], np.zeros(len(pairs), np.int32))
    assert together.tolist() == [sum(map(any, zip(*holding, strict=True)))]


@pytest.mark.parametrize(
    ("short", "long", "text", "together"),
    [
        ("ABM", "anti ballistic missile", "ＡＢＭ: Anti–Ballistic\nMissile", 1),
        ("WHO", "World Health Organization", "who is the World Health Organization", 0),
        ("US", "United States", "The USA, or United States", 0),
        ("EE. UU.", "Estados Unidos", "Estados Unidos (EE.\xa0UU.)", 1),
        ("PRC", "People's Republic of China", "PRC-led People’s Republic of China", 1),
        ("東大", "東京大学", "東大生は東京大学院へ", 1),
    ],
)
@pytest.mark.parametrize("spaced", [False, True])
def test_what_counts_as_cooccurrence(short, long, text, together, spaced):
    index = index_pairs([[short]], [[long_key(long)]], spaced=spaced)
    assert count_pairs(index, [blocks.make_block([text], "ja")]).pair.tolist() == [together]


@given(
    st.lists(st.text("aB. -\n", max_size=20), min_size=1, max_size=3),
    st.text("ab. -", max_size=5).map(long_key).filter(bool),
)
def test_a_spaced_count_equals_a_search_for_the_key(texts, long):
    pattern = "(?=" + r"\b" * long[0].isalpha() + re.escape(long) + r"\b" * long[-1].isalpha() + ")"
    counts = count_pairs(index_pairs([["B"]], [[long]], spaced=True), [blocks.make_block(texts, "en")])
    assert counts.long.tolist() == [sum(len(re.findall(pattern, long_key(text))) for text in texts)]


def test_gold_cooccurs_only_in_a_spelling_that_earns_credit(tmp_path):
    build_gold(
        [("ЛГУ", f"Ленинградский университет {name}", "file") for name in ("А. А. Жданова", "А.А. Жданова")],
        tmp_path / "gold",
        tmp_path / "tally",
    )
    blocks.write_blocks([(0, "ЛГУ — Ленинградский университет А.\xa0А. Жданова")], tmp_path / "tokens", language="ru")
    write_index(tmp_path / "gold", tmp_path / "index", table="gold")
    count_shard(tmp_path / "index", [tmp_path / "tokens"], tmp_path / "hits")
    sum_counts(tmp_path / "index", [tmp_path / "hits"], tmp_path / "counts")
    assert read_counts(tmp_path / "counts").pair.tolist() == [1, 0]


def test_vocabulary_sums_blocks_and_keeps_case(tmp_path, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_CHARACTERS", 10)
    monkeypatch.setattr(partitions, "PARTITION_ROWS", 2)
    blocks.write_blocks(enumerate(["who who WHO, x", "WHO, who y", "y z z"]), tmp_path / "tokens", language="en")
    build_vocabulary([tmp_path / "tokens"], tmp_path / "words", min_count=2, max_words=3)
    assert [tuple(row.values()) for row in rows(tmp_path / "words")] == [("who", 3, 2), ("WHO", 2, 2), ("y", 2, 2)]


def test_sentence_offsets_count_characters():
    text = "🙂🙂 One here. The heat pump (HP) hums. Last."
    assert text[slice(*sentence_around(text, text.index("heat"), text.index(")"), "en"))] == "The heat pump (HP) hums."


def test_a_table_of_another_kind_or_version_is_refused(tmp_path):
    newer = DOCUMENTS.with_metadata(DOCUMENTS.metadata | {b"abbrmine.format": b"99"})
    write_tables(tmp_path / "table", newer, [pa.table({"id": ["a"], "text": ["b"]})])
    for schema in (DOCUMENTS, GOLD):
        with pytest.raises(InputError, match="Upgrade abbrmine"):
            read_table(tmp_path / "table", schema)


@pytest.mark.parametrize(
    ("before", "sentence", "after"),
    [
        ("Да. ", "В вузе имени М. В. Ломоносова MGU назвали в честь А. Иванова.", " Нет."),
        ("前。", "MGUは大学だ。", "『次』だ。"),
    ],
)
def test_a_sentence_runs_over_initials_and_leaves_the_next_its_bracket(before, sentence, after):
    text = before + sentence + after
    assert text[slice(*sentence_around(text, text.index("MGU"), text.index("MGU") + 3, "und"))] == sentence
