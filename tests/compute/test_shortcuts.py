"""The quick ways through much text find what the plain ones do."""

from itertools import pairwise
from unittest.mock import patch

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from abbrmine.compute.jit import Kernel
from abbrmine.extractors.neural.cues import cues_for
from abbrmine.extractors.neural.scanning import scanning_cues_for
from abbrmine.extractors.neural.sites import find_sites
from abbrmine.miner.proposals import search, sightings
from abbrmine.miner.proposals.text import _repeats
from abbrmine.text import blocks, numbering
from abbrmine.text.keys import long_key

awkward = st.text(st.characters(codec="utf-8")) | st.text("aU..&é\u0301\u3099 \n\x1c\xa0東京のパーｶﾞ𠮷ไทย（_1")
CUES = ["stands for", "Stands  for", "or", "order", "also known as", "kurz", "c’est-à-dire", "略称", "以下", "AB", "able baker", *"(),:\n\xa0"]  # fmt: skip
WORDS = ["Able", "able", "Baker", "baker", "cable", "AbleBaker", "a-b", "of", "the", "zinc", "Zinc", "deck", ",", "."]


@given(st.lists(awkward, min_size=1).filter(any))
def test_numbering_tokens(texts):
    with patch.object(numbering, "SMALL_CHARACTERS", 0), patch.object(numbering, "_BATCH_CHARACTERS", 20):
        np.testing.assert_equal(numbering.number_tokens(texts, "ja"), numbering.number_plainly(texts, "ja"))


@given(st.lists(awkward, min_size=1))
def test_a_block_gives_back_its_texts_and_counts_its_words(texts):
    block = blocks.make_block(texts, "und")
    assert list(block.texts()) == texts
    arguments = block.token_words, block.ends, len(block.words)
    np.testing.assert_equal(blocks._count_words(*arguments), blocks._count_words_plainly(*arguments))


@given(st.lists(st.sampled_from(CUES)), st.sampled_from([" ", ""]), st.sampled_from([None, "en", "ja"]))
def test_scanning_for_cues(pieces, joint, language):
    text = f"The AB stands for able baker. {joint.join(pieces)}"
    assert list(find_sites(text, scanning_cues_for(language))) == list(find_sites(text, cues_for(language)))


@given(st.lists(st.lists(st.integers(0, 3), min_size=1), min_size=1))
def test_repeated_pairs_of_words(passages):
    expected = []
    for words in passages:
        pairs = list(pairwise(words))
        expected += [*(pairs.count(pair) > 1 for pair in pairs), False]
    bounds = np.cumsum([0, *map(len, passages)])
    assert _repeats(np.concatenate(passages), bounds).tolist() == expected


@settings(max_examples=40)
@given(st.lists(st.sampled_from(WORDS), min_size=10, max_size=40), st.sampled_from(["AB", "BAZ", "AZDB", "CaB"]))
def test_the_bound_on_far_phrases_loses_none(words, short):
    block = blocks.make_block([f"The {short} is far{' away' * 30}. The Able Baker Zinc. {' '.join(words)}"], "en")
    with patch.object(sightings, "search", wraps=search.search) as spy:
        sightings.block_sightings(block, "en")
    with patch.object(search, "_is_plain", lambda *_: False):
        unbounded = Kernel(search._search.__wrapped__).interpret(*spy.call_args.args)
    assert search._search(*spy.call_args.args).tolist() == unbounded.tolist()


@given(st.text(st.characters(codec="ascii")))
def test_the_key_of_ascii(text):
    assert long_key(text) == long_key(f"{text}\xa0")
