"""Each stage beside its peer, in one run, as CPU time on one core."""

import argparse
import os
import sys
import tempfile
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path

for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ[variable] = "1"  # before NumPy loads

import numpy as np  # noqa: E402
import stages  # noqa: E402
from common import command_cost, cpu_seconds, isolated  # noqa: E402

from abbrmine import strip_wikitext  # noqa: E402
from abbrmine.extractors.schwartz_hearst import schwartz_hearst  # noqa: E402
from abbrmine.pairs.vocabulary import build_vocabulary  # noqa: E402
from abbrmine.readers.jsonl import read_jsonl  # noqa: E402
from abbrmine.storage.files import open_bytes  # noqa: E402
from abbrmine.text.blocks import write_blocks  # noqa: E402
from abbrmine.wiki.dump import read_pages  # noqa: E402

DUMP = "dumps/en-assembled-multistream.xml.bz2"
AWKWARD = (
    *("{{", "}}", "{{a|", "{{nowrap|x", "{{{", "{{lang|x|y}}", "{{nihongo||a|b}}", "{{a:b}}", "{{quote|[[a|", "|"),
    *("[[", "]]", "[[a|", "[[a:b]]", "[[File:a|thumb|", "[http://a ", "[", "<", "<ref>", "<ref ", "<nowiki>", "<!--"),
    *(
        "<span>",
        "<a ",
        "\n{|",
        "\n|",
        "\n|-",
        "||",
        '\n{|\n|a="',
        "''",
        "l'''a",
        "'",
        "\n:''[[",
        "\n=",
        "=",
        "\n*",
        "\n",
    ),
    *(" ", "&", "&amp;", "__A", "( ", "(,", "\n ", "\n:", "<ref></ref>", "<nowiki>|</nowiki>"),
)


@cache
def english(data: Path) -> list[str]:
    return [text for _, text in read_jsonl(data / "corpora" / "en.jsonl.xz")]


def tokenised(data: Path, folder: Path, documents: int | None = None) -> tuple[Path, Path]:
    tokens, vocabulary = folder / f"tokens-{documents}.parquet", folder / f"vocabulary-{documents}.parquet"
    if not tokens.exists():
        write_blocks(enumerate(english(data)[:documents]), tokens, language="en")
        build_vocabulary([tokens], vocabulary, min_count=5, max_words=1_000_000)
    return tokens, vocabulary


def dump(data: Path, folder: Path) -> Iterator[str]:
    peer = [
        sys.executable,
        "-m",
        "wikiextractor.WikiExtractor",
        data / DUMP,
        "--processes",
        "1",
        "-q",
        "-o",
        folder / "out",
    ]
    runs = [
        (
            *isolated(stages.parse_to_gold, data / DUMP, folder),
            command_cost(peer).cpu,
            command_cost([*peer, "--no-templates"]).cpu,
        )
        for _ in range(3)
    ]
    ours, peak, default, bare = np.min(runs, axis=0)
    yield (
        f"dump to text and gold: {default / ours:.1f} × wikiextractor ({ours:.1f} s, {default:.1f} s), "
        f"{bare / ours:.1f} × it with --no-templates ({bare:.1f} s), {peak:.0f} MB"
    )


def wikitext(data: Path, folder: Path) -> Iterator[str]:
    import mwparserfromhell

    pages = [page.wikitext for page in islice(read_pages(open_bytes(data / DUMP), DUMP), 0, None, 3)]
    megabytes = sum(len(page.encode()) for page in pages) / 1e6
    peer = cpu_seconds(lambda: [mwparserfromhell.parse(page).strip_code() for page in pages])
    ours = cpu_seconds(lambda: [strip_wikitext(page, lang="en") for page in pages])
    yield f"stripping: {peer / ours:.1f} × mwparserfromhell ({megabytes / ours:.1f} and {megabytes / peer:.2f} MB/s)"
    awkward = {repr(unit): unit * (2_000_000 // len(unit)) for unit in AWKWARD}
    for opener, closer in (("{{nowrap|a", "}}"), ("[[File:a|thumb|", "]]")):
        awkward[f"{opener}… nested"] = opener * 100_000 + closer * 100_000
        awkward[f"{opener}… around links"] = opener * 50 + "[[a|b]] " * 250_000 + closer * 50
    times = sorted(
        (cpu_seconds(lambda page=page: strip_wikitext(page, lang="en")), name) for name, page in awkward.items()
    )
    yield f"slowest of {len(times)} awkward 2 MB pages: " + ", ".join(
        f"{name} {cpu:.2f} s" for cpu, name in times[:-6:-1]
    )


def definitions(data: Path, folder: Path) -> Iterator[str]:
    from abbreviation_extractor import extract_abbreviation_definition_pairs

    texts = english(data)
    megabytes = sum(len(text.encode()) for text in texts) / 1e6
    peer = cpu_seconds(lambda: [extract_abbreviation_definition_pairs(text) for text in texts])
    ours = cpu_seconds(lambda: [list(schwartz_hearst(text)) for text in texts])
    speeds = f"{megabytes / ours:.0f} and {megabytes / peer:.0f} MB/s"
    yield f"Schwartz–Hearst: {peer / ours:.1f} × abbreviation-extractor ({speeds})"


def phrases(data: Path, folder: Path) -> Iterator[str]:
    tokens, _ = tokenised(data, folder)
    stages.write_phrases(tokens, folder)
    (ours, memory, found), (peer, peer_memory, peer_found) = (
        isolated(counter, tokens, folder) for counter in (stages.count_with_trie, stages.count_with_aho_corasick)
    )
    yield (
        f"a million phrases: {peer / ours:.1f} × ahocorasick-rs ({ours:.1f} s, {peer:.1f} s), "
        f"in {memory / peer_memory:.2f} of its memory ({memory:.0f} MB, {peer_memory:.0f} MB); "
        f"{found:,} and {peer_found:,} matches"
    )


def cbow(data: Path, folder: Path) -> Iterator[str]:
    files = tokenised(data, folder, 600)
    runs = [[isolated(train, *files, folder) for train in (stages.our_cbow, stages.bare_cbow)] for _ in range(2)]
    ours, peer = np.min(runs, axis=0)
    yield f"CBOW, first 600 documents: {peer / ours:.2f} × bare gensim ({ours:.1f} s, {peer:.1f} s)"


def lsa(data: Path, folder: Path) -> Iterator[str]:
    tokens, vocabulary = tokenised(data, folder)
    ours, peak = isolated(stages.our_lsa, [tokens], vocabulary, folder)
    energy = isolated(stages.lsa_energy, tokens, vocabulary, folder)
    _, peak_of_four = isolated(stages.our_lsa, [tokens] * 4, stages.repeated_vocabulary(vocabulary, 4), folder)
    peer, peer_peak = isolated(stages.gensim_lsa, tokens, vocabulary)
    yield (
        f"LSA: {peer / ours:.1f} × LsiModel ({ours:.1f} s, {peer:.1f} s), {energy:.1%} of the exact SVD's energy, "
        f"{peak:.0f} MB, {peak_of_four:.0f} MB with the documents four times over (LsiModel {peer_peak:.0f} MB)"
    )


def merge(data: Path, folder: Path) -> Iterator[str]:
    shards = isolated(stages.write_synthetic_mentions, folder, 50_000_000)
    cpu, peak, rows = isolated(stages.merge, shards, folder)
    yield f"merging 50 million synthetic mentions into {rows:,} candidates: {cpu:.0f} s, {peak:.0f} MB"


if __name__ == "__main__":
    benchmarks = {each.__name__: each for each in (dump, wikitext, definitions, phrases, cbow, lsa, merge)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help=f"holds corpora/en.jsonl.xz and {DUMP}")
    parser.add_argument("--only", nargs="+", choices=benchmarks, default=list(benchmarks))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.only:
            for line in benchmarks[name](options.data, Path(scratch)):
                print(line, flush=True)
