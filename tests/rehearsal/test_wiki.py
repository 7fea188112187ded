"""The synthetic wiki, built from a tiny corpus and read by the real downloader and parser."""

import bz2
from collections import Counter
from fractions import Fraction
from itertools import islice

import numpy as np
import pytest
from support.wikis import LATIN

from abbrmine.download.wikipedia import download_wikipedia
from abbrmine.extractors.schwartz_hearst import schwartz_hearst
from abbrmine.gold.build import build_gold, read_raw_pairs
from abbrmine.storage.files import read_json
from abbrmine.storage.schemas import DOCUMENTS
from abbrmine.storage.tables import read_table
from abbrmine.wiki.parse import parse_dump
from abbrmine.wiki.pieces import plan_dump
from benchmarks.rehearsal.checks import check_dictionary, check_documents, check_gold, check_growth
from benchmarks.rehearsal.generate import BATCHES, PLANTED, build, read_manifest
from benchmarks.rehearsal.growth import measure_growth, pair_key
from benchmarks.rehearsal.mirror import INDEX, PAGES_PER_STREAM, run_folder
from benchmarks.rehearsal.passes import Passes
from benchmarks.rehearsal.planted import ABSENT, COOCCURRING, DEFINED, REAL, read_planted
from benchmarks.rehearsal.run import serving

SHARE = Fraction(1, BATCHES)
REAL_GOLD = [("WHO", "world health organization"), ("WHO", "World Health Organization"), ("UN", "United Nations")]


@pytest.fixture(scope="module")
def texts():
    random = np.random.default_rng(0)

    def word(rank):
        return LATIN[rank % len(LATIN)] + (word(rank // len(LATIN)) if rank >= len(LATIN) else "")

    def sentence():
        words = " ".join(map(word, random.zipf(1.5, 9).tolist()))
        name = random.choice(LATIN, 4)
        definition = f" {' '.join(name)} ({''.join(each[0] for each in name).upper()})"
        return f"{name[0].title()} {words}{definition if random.random() < 0.3 else ''}."

    return [" ".join(sentence() for _ in range(25)) for _ in range(100)]


@pytest.fixture(scope="module")
def wiki(texts, tmp_path_factory):
    build(texts, REAL_GOLD, folder := tmp_path_factory.mktemp("wiki"), SHARE)
    return folder


@pytest.fixture(scope="module")
def parsed(wiki, tmp_path_factory):
    folder = tmp_path_factory.mktemp("parsed")
    with serving(wiki) as server:
        options = {"date": "newest", "contact": "test@example.org", "retries": 0, "backoff": 0}
        download_wikipedia("en", folder / "files.json", mirror=server.url, folder=str(folder), **options)
    files = read_json(folder / "files.json", "download")
    plan_dump(files["files"], files["page_props"], folder / "plan.json", parts=2)
    (documents := folder / "documents").mkdir()
    raw = [folder / f"raw{part}.parquet" for part in range(2)]
    for part, pairs in enumerate(raw):
        outputs = documents / f"{part}.parquet", pairs, documents / f"{part}.json"
        parse_dump(folder / "plan.json", *outputs, part=part, language="en")
    build_gold(read_raw_pairs(raw, ["redirects", "disambiguation"]), folder / "gold.parquet", folder / "counts.json")
    return folder


def failures(findings):
    return [finding.text for finding in findings if not finding.passed]


def test_the_gold_is_what_was_planted(wiki, parsed):
    planted = read_planted(wiki / PLANTED)
    assert {pair.role for pair in planted} == {DEFINED, COOCCURRING, ABSENT, REAL}
    assert not failures([check_gold(parsed / "gold.parquet", planted)])
    assert "1 extra" in failures([check_gold(parsed / "gold.parquet", planted[1:])])[0]


def test_the_text_has_the_pairs_that_it_should(wiki, parsed):
    documents = [
        text for part in parsed.glob("documents/*.parquet") for text in read_table(part, DOCUMENTS)["text"].to_pylist()
    ]
    for pair in read_planted(wiki / PLANTED):
        together = any(pair.long in text and pair.short in text for text in documents)
        assert together == (pair.role in (DEFINED, COOCCURRING)), pair


def test_the_wiki_has_its_size_and_grows_as_the_corpus_does(wiki, parsed):
    assert not failures(check_documents(parsed / "documents", *read_manifest(wiki)))
    offsets = Counter(
        line.partition(b":")[0] for line in bz2.decompress((run_folder(wiki) / INDEX).read_bytes()).splitlines()
    )
    assert set(offsets.values()) == {PAGES_PER_STREAM}


def test_copies_fail_the_check_of_growth(texts):
    size = sum(map(len, texts))
    real = measure_growth(texts, size)
    assert len(failures(check_growth(measure_growth(texts * 4, size * 4), real))) == len(real)


def test_passes_repeat_exactly_and_keep_their_definitions(texts):
    curves = measure_growth(texts, sum(map(len, texts)))
    first, again = (list(islice(Passes(texts, curves, 0), len(texts), 2 * len(texts))) for _ in range(2))
    assert first == again
    before, after = (sum(len(list(schwartz_hearst(text))) for text in each) for each in (texts, first))
    assert before == after


def test_a_dictionary_fails_for_a_gap_or_a_leak(wiki):
    planted = read_planted(wiki / PLANTED)
    defined, absent = ({pair_key(*pair[:2]) for pair in planted if pair.role == role} for role in (DEFINED, ABSENT))
    assert not failures(check_dictionary(defined, planted))
    assert len(failures(check_dictionary(absent, planted))) == 2
