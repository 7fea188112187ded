"""Rebuild the general dictionary: `python -m abbrmine.training.general DATA`. Its card names the sources."""

import argparse
import errno
import signal
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pyarrow as pa

from abbrmine.documents import Document
from abbrmine.documents.table import add_document
from abbrmine.pipeline import stages
from abbrmine.pipeline.local import run_stages
from abbrmine.readers.read import read_file
from abbrmine.senses.assign import assign_senses
from abbrmine.senses.contexts import as_columns, from_columns
from abbrmine.senses.entry_index import index_entries
from abbrmine.senses.general import COMMON, FOLDER, LANGUAGES, USUAL
from abbrmine.senses.inventory import listed
from abbrmine.senses.shapes import MAX_LETTERS, WORDS, is_shaped
from abbrmine.senses.uses import find_uses
from abbrmine.storage.files import read_json, write_json
from abbrmine.storage.schemas import DOCUMENTS, ENTRIES, GENERAL, SENSES, TOKENS, UNEXPLAINED
from abbrmine.storage.tables import read_batches, read_table, table_writer, write_tables
from abbrmine.text.forms import family
from abbrmine.text.keys import long_key
from abbrmine.text.kinship import are_kin, content_words
from abbrmine.text.spelling import WORD, by_initials
from abbrmine.training.general_sources import COMPUTING_LIST, listed_pairs, manual_documents

_COMPUTING_WEIGHT = USUAL  # lists; it has few meanings for each short form, and those are the usual ones
_MINED_VOTES = 1.5  # for a spelling, against a list's weight
_LISTED_SCORE, _USUAL_SCORE = 0.9, 0.9999  # for a meaning on a list; and on lists that weigh as much as that one
_SHORT_WORD = 4  # letters
_TERMS, _TERMS_PER_DOCUMENT, _MAX_TERMS = 50, 20, 300  # of a profile, so that all fit 20 MB
_ORDINARY = 2e-6  # of the words of a corpus, or more, are an ordinary word
_MEANT = 0.3  # of the documents that have an ordinary word in capitals spell it out, if it is an abbreviation
_WELL_USED = 10  # documents that have a listed meaning, for its short form to be common however seldom it is defined
_SHOUTED = 8  # documents that have a word in capitals, with no meaning known for it

Entry = dict[str, Any]


def mined(documents: Iterator[Document], folder: Path, language: str) -> Path:
    """Run a corpus up to its entries, unless `folder` has them already."""
    if not (folder / "documents.parquet").exists():
        with table_writer(folder / "documents.parquet", DOCUMENTS) as writer:
            for name, text in documents:
                add_document(writer, name, text)
    run_stages([folder / "documents.parquet"], folder, until="score_entries", language=language)
    return folder


def joined_entries(folders: Sequence[Path], pairs: Iterator[tuple[str, str, str]], language: str) -> list[Entry]:
    """One for each meaning, with the lists that have it, spelled as most of its sources do."""
    found = [entry for folder in folders for entry in read_table(folder / stages.ENTRIES, ENTRIES).to_pylist()]
    found.sort(key=lambda entry: -entry["documents"])
    found += [{"short": short, "long": long, "variants": [long], "list": source} for short, long, source in pairs]
    meanings: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry in (entry for entry in found if len(entry["short"]) > 1 and not _is_abbreviation(entry["long"])):
        own, words = meanings[family(entry["short"])], content_words(entry["long"], language)
        keys = set(map(long_key, entry["variants"]))
        same = next((other for other in own if keys & other["keys"] or are_kin(words, other["words"])), None)
        if whole := next((other for other in own if not same and _completes(entry, words, other)), None):
            same, whole["votes"] = whole, Counter()
        if same is None:
            own.append(same := entry | {"words": words, "keys": set(), "lists": set(), "votes": Counter(), "longs": {}})
        same["variants"] = list(dict.fromkeys(same["variants"] + entry["variants"]))
        same["keys"] |= keys
        same["lists"] |= {entry["list"]} if "list" in entry else set()
        same["longs"].setdefault(key := long_key(entry["long"]), entry["long"])
        same["votes"][key] += _list_weight(entry["list"]) if "list" in entry else _MINED_VOTES
    return [
        entry | {"long": entry["longs"][entry["votes"].most_common(1)[0][0]], "score": _trust(entry), "evidence": []}
        for own in meanings.values()
        for entry in own
    ]


def _trust(entry: Entry) -> float:
    lists = sum(map(_list_weight, entry["lists"]))
    return _USUAL_SCORE if lists >= USUAL else float(max(entry.get("score", 0), _LISTED_SCORE * bool(lists)))


def _completes(entry: Entry, words: list[str], other: Entry) -> bool:
    """Whether a name adds the word that another lacks for its initials, as "Nations Unies" lacks the O of ONU."""
    adds_word = are_kin(words[1:], other["words"]) or are_kin(words[:-1], other["words"])
    is_cut = len(other["words"]) > 1 and not by_initials(other["short"], other["long"])
    return is_cut and adds_word and by_initials(entry["short"], entry["long"])


def _is_abbreviation(long: str) -> bool:
    """U.S.A. explains nothing to one who asks about US."""
    return long.isupper() and max(map(len, WORD.findall(long))) <= _SHORT_WORD


def _list_weight(name: str) -> int:
    return _COMPUTING_WEIGHT if name == COMPUTING_LIST else 1


def learn_senses(folders: Sequence[Path], entries: list[Entry], work: Path, language: str) -> None:
    """The lists' meanings learn profiles too, from the documents that spell them out."""
    write_tables(work / "entries", ENTRIES, [pa.Table.from_pylist(entries, ENTRIES)])
    index_entries(work / "entries", work / "index")
    tokens = [path for folder in folders for path in sorted(folder.glob("tokens/*.parquet"))]
    uses, terms = ([work / f"{name}{shard}" for shard in range(len(tokens))] for name in ("uses", "terms"))
    for shard, its_uses, its_terms in zip(tokens, uses, terms, strict=True):
        find_uses(shard, work / "entries", work / "index", its_uses, its_terms, language=language)
    assign_senses(work / "entries", uses, terms, work / "senses", work / "assigned", work / "unexplained")


def general_table(entries: list[Entry], senses: pa.Table) -> pa.Table:
    """A meaning that no document spells out has the terms of its long form for a profile."""
    lists = {(entry["short"], entry["long"]): sum(map(_list_weight, entry["lists"])) for entry in entries}
    unexplained = dict(zip(map(family, senses["short"].to_pylist()), senses["unexplained"].to_pylist(), strict=True))
    senses = senses.filter(senses["defining"].to_numpy() > 0)
    taught = list(zip(senses["short"].to_pylist(), senses["long"].to_pylist(), strict=True))
    sizes = np.minimum(_TERMS + _TERMS_PER_DOCUMENT * senses["defining"].to_numpy(), _MAX_TERMS)
    first = {name: senses[name] for name in ("short", "long", "defining", "documents", "unexplained")}
    first |= {"lists": [lists[pair] for pair in taught], **as_columns(from_columns(senses).heaviest(sizes))}
    # That many documents share one document's meaning is a guess, which counts only if a list has the meaning too.
    borne_out = (senses["defining"].to_numpy() >= COMMON) | (np.array(first["lists"]) > 0)
    first["documents"] = np.where(borne_out, first["documents"], first["defining"])
    rest = sorted(pair for pair in lists.keys() - set(taught) if lists[pair])
    shorts, none = [short for short, _ in rest], [0] * len(rest)
    bare = listed(shorts, [[long] for _, long in rest], none, 0)
    second = {name: bare[name] for name in ("short", "long", "terms", "weights")} | {
        "defining": none,
        "documents": none,
    }
    second |= {
        "unexplained": [unexplained.get(family(short), 0) for short in shorts],
        "lists": [lists[pair] for pair in rest],
    }
    both = pa.concat_tables(pa.table(columns).select(GENERAL.names).cast(GENERAL) for columns in (first, second))
    return both.sort_by([("short", "ascending"), ("documents", "descending"), ("long", "ascending")])


def ordinary_words(corpus: Path) -> set[str]:
    """Those that are frequent in small letters."""
    counts: Counter[str] = Counter()
    for row in read_batches(sorted(corpus.glob("tokens/*.parquet")), TOKENS, ["words", "word_counts"]):
        counts.update(dict(zip(*(column[0].as_py() for column in row.columns), strict=True)))
    least = _ORDINARY * counts.total()
    short = (word for word, count in counts.items() if count >= least and 1 < len(word) <= MAX_LETTERS)
    return {word for word in short if word.islower() and word.isalpha() and counts[word] > counts[word.upper()]}


def kinds_of_words(ordinary: set[str], general: pa.Table, unexplained: pa.Table) -> dict[str, set[str]]:
    english = read_table(FOLDER / "en.parquet", GENERAL, ["short"])  # which is rebuilt first
    known = {family(short) for table in (general, english) for short in table["short"].to_pylist()}
    defining, documents, lists = (general[name].to_numpy() for name in ("defining", "documents", "lists"))
    documents = documents + ((lists >= USUAL) & (defining > 0)) * general["unexplained"].to_numpy()
    well_known = general.filter((defining >= COMMON) | ((documents >= _WELL_USED) & (lists > 0)))
    # A word in capitals is mostly the word, unless one meaning has a good part of its uses.
    common = {
        family(row["short"])
        for row in well_known.drop_columns(["terms", "weights"]).to_pylist()
        if row["short"].lower() not in ordinary
        or (" " in row["long"] and row["defining"] >= _MEANT * (row["documents"] + row["unexplained"]))
    }
    frequent = unexplained.filter(unexplained["documents"].to_numpy() >= _SHOUTED)["key"].to_pylist()

    def is_made_of_words(word: str) -> bool:
        return word in ordinary or any({word[:cut], word[cut:]} <= ordinary for cut in range(2, len(word) - 1))

    shouted = {key for key in frequent if key not in known and is_made_of_words(key.lower())}
    shouted |= {
        *errno.errorcode.values(),
        *(name for name in vars(signal) if name.startswith("SIG") and name.isalnum()),
    }
    return {"ordinary": ordinary, "common": set(filter(is_shaped, common)), "shouted": shouted}


def rebuild(data: Path, root: Path, work: Path, languages: Sequence[str]) -> None:
    for language in languages:
        corpus = mined(read_file(data / "corpora" / f"{language}.jsonl.xz"), work / language, language)
        folders = [corpus, mined(manual_documents(root), work / "manuals", language)] if language == "en" else [corpus]
        entries, learned = (
            joined_entries(folders, listed_pairs(data, root, language), language),
            work / f"{language}.general",
        )
        learn_senses(folders, entries, learned, language)
        general = general_table(entries, read_table(learned / "senses", SENSES))
        write_tables(FOLDER / f"{language}.parquet", GENERAL, [general], compact=True)
        # The manuals' program code has words of its own, which are not ordinary.
        kinds = kinds_of_words(ordinary_words(corpus), general, read_table(learned / "unexplained", UNEXPLAINED))
        words = read_json(WORDS, "words")
        write_json(
            WORDS, "words", {kind: words[kind] | {language: " ".join(sorted(found))} for kind, found in kinds.items()}
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds corpora/ and gold/")
    parser.add_argument("--root", type=Path, default=Path("/"), help="where Debian's packages are unpacked")
    parser.add_argument("--work", type=Path, help="keep the mined corpora here, and take up those that are")
    parser.add_argument("--languages", nargs="+", choices=LANGUAGES, default=LANGUAGES)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        rebuild(options.data, options.root, options.work or Path(scratch), options.languages)
