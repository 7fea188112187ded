"""Compare a finished rehearsal with what was planted. All that this needs is in the rehearsal's folder."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import pyarrow.compute as pc

from abbrmine.evaluation.tables import read_auc
from abbrmine.storage.files import read_json
from abbrmine.storage.schemas import DICTIONARY, DOCUMENTS, GOLD
from abbrmine.storage.tables import count_rows, read_batches, read_table
from benchmarks.common import declared_ratios, job_costs
from benchmarks.rehearsal.generate import PLANTED, read_manifest
from benchmarks.rehearsal.growth import Curve, measure_growth, pair_key
from benchmarks.rehearsal.planted import ABSENT, DEFINED, Pair, read_planted
from benchmarks.rehearsal.run import MEMORY_LIMIT, Record, read_record

WHOLE = {"characters": 1_400_000_000, "articles": 1_000_000, "redirects": 1_500_000}  # at least, after parsing
MAX_EXPONENT_GAP = 0.1
MIN_DEFINED_FOUND = 0.9
MAX_DECLARED = 2  # times a rule's peak of memory
SHOWN = 10  # examples of each kind of difference


class Finding(NamedTuple):
    passed: bool
    text: str


def gigabytes_of(share: Fraction) -> float:
    return float(WHOLE["characters"] * share / 10**9)


def check(folder: Path) -> bool:
    """Print every finding, and say whether all passed."""
    passed = True
    for finding in _findings(folder):
        print("ok  " if finding.passed else "FAIL", finding.text, flush=True)
        passed &= finding.passed
    return passed


def _findings(folder: Path) -> Iterator[Finding]:
    results, planted, manifest = folder / "results" / "en", read_planted(folder / PLANTED), read_manifest(folder)
    yield from check_run(read_record(folder), folder)
    yield check_declared(job_costs(folder))
    yield check_gold(results / "gold.parquet", planted)
    entries = read_table(results / "dictionary.parquet", DICTIONARY, ["short", "long", "variants"]).to_pylist()
    keys = {pair_key(entry["short"], long) for entry in entries for long in (entry["long"], *entry["variants"])}
    yield from check_dictionary(keys, planted)
    auc = read_auc([results / "auc.tsv"]).set_index("system")["auc"]
    yield Finding(auc["extended"] != "", "AUC: " + ", ".join(f"{name} {area or 'none'}" for name, area in auc.items()))
    yield from check_documents(results / "documents", manifest.share, manifest.real)


def check_run(record: Record, folder: Path) -> Iterator[Finding]:
    yield Finding(
        record.oom_kills == 0 and record.peak_anonymous_bytes > 0,
        f"run: {record.seconds / 60:.1f} min on {record.cores} cores; peak disk {record.peak_disk_bytes / 1e9:.2f} GB; "
        f"peak anonymous memory {record.peak_anonymous_bytes / 1e9:.2f} of {MEMORY_LIMIT / 1e9:g} GB; "
        f"{record.oom_kills} kills for lack of memory",
    )
    yield Finding(record.dump_requests == 1, f"download: the dump was asked for {record.dump_requests} time(s)")
    if record.kill:
        redone = [log for log, time in record.finished_at_kill.items() if (folder / log).stat().st_mtime_ns != time]
        yield Finding(
            bool(record.finished_at_kill and record.running_at_kill) and not redone,
            f"kill: {len(record.running_at_kill)} jobs were cut off; of {len(record.finished_at_kill)} finished ones, "
            f"{len(redone)} were redone{_examples('redone', redone)}",
        )


def check_declared(costs: dict[str, dict[str, float]]) -> Finding:
    ratios = declared_ratios(costs)
    outside = [f"{rule} {ratio:.2f}" for rule, ratio in ratios.items() if not 1 <= ratio <= MAX_DECLARED]
    return Finding(
        not outside,
        f"memory: rules declare {min(ratios.values()):.2f} to {max(ratios.values()):.2f} times their peak "
        f"(1 to {MAX_DECLARED}){_examples('outside', outside)}",
    )


def check_gold(gold: Path, planted: Sequence[Pair]) -> Finding:
    found = sorted(zip(*read_table(gold, GOLD).to_pydict().values(), strict=True))
    wanted = sorted((pair.short, pair.long, pair.source) for pair in planted)
    missing, extra = sorted(set(wanted) - set(found)), sorted(set(found) - set(wanted))
    return Finding(
        found == wanted,
        f"gold: {len(found):,} pairs for {len(wanted):,} planted; {len(missing):,} missing, {len(extra):,} extra"
        + _examples("missing", missing)
        + _examples("extra", extra),
    )


def check_dictionary(keys: set[str], planted: Sequence[Pair]) -> Iterator[Finding]:
    defined, absent = (
        {pair_key(pair.short, pair.long) for pair in planted if pair.role == role} for role in (DEFINED, ABSENT)
    )
    share = len(defined & keys) / len(defined)
    yield Finding(
        share >= MIN_DEFINED_FOUND,
        f"dictionary: has {share:.1%} of {len(defined):,} planted definitions (at least {MIN_DEFINED_FOUND:.0%})"
        + _examples("missing", sorted(defined - keys)),
    )
    leaked = sorted(absent & keys)
    yield Finding(
        not leaked,
        f"dictionary: has {len(leaked):,} of {len(absent):,} pairs that the text lacks{_examples('leaked', leaked)}",
    )


def check_documents(documents: Path, share: Fraction, real: dict[str, Curve]) -> Iterator[Finding]:
    parts = sorted(documents.glob("*.parquet"), key=lambda part: int(part.stem))
    sizes = {
        "characters": sum(pc.sum(pc.utf8_length(table["text"])).as_py() for table in read_batches(parts, DOCUMENTS)),
        "articles": count_rows(parts),
        "redirects": sum(read_json(part.with_suffix(".json"), "counts").get("pages: redirects", 0) for part in parts),
    }
    for name, size in sizes.items():
        yield Finding(size >= WHOLE[name] * share, f"size: {size:,} {name} (at least {round(WHOLE[name] * share):,})")
    texts = (text for table in read_batches(parts, DOCUMENTS) for text in table["text"].to_pylist())
    yield from check_growth(measure_growth(texts, sizes["characters"]), real)


def check_growth(synthetic: dict[str, Curve], real: dict[str, Curve]) -> Iterator[Finding]:
    for kind, curve in synthetic.items():
        yield Finding(
            abs(curve.exponent - real[kind].exponent) <= MAX_EXPONENT_GAP,
            f"growth of {kind}: exponent {curve.exponent:.3f}, real {real[kind].exponent:.3f} (within "
            f"{MAX_EXPONENT_GAP}); {curve.distinct:,} distinct, {real[kind].at(curve.characters):,} on the real curve",
        )


def _examples(label: str, items: Sequence[object]) -> str:
    return "".join(f"\n       {label}: {item}" for item in items[:SHOWN])
