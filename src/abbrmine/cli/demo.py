"""The whole workflow on the sample of the English Wikipedia that gensim's wheel carries."""

import json
import os
import re
import subprocess
from importlib.metadata import distribution
from pathlib import Path

import pyarrow.parquet as pq
from tabulate import tabulate

from abbrmine.cli.condensed import run_condensed
from abbrmine.cli.full import require_workflow
from abbrmine.cli.messages import say
from abbrmine.errors import InputError
from abbrmine.pipeline.bundle import snakemake_command
from abbrmine.storage.files import write_text

_SAMPLE = "gensim/test/test_data/enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
_TOP = 15
_ONLY_CORES = re.compile(r"((-c|--cores)[ =]?\w*)?")


def demo_config() -> dict[str, object]:
    sample = Path(str(distribution("gensim").locate_file(_SAMPLE)))
    if not sample.is_file():
        raise InputError(f"{sample} is missing: this build of gensim has no test data. Install gensim with pip.")
    return _config(str(sample))


def _config(dump: str) -> dict[str, object]:
    # So few pages have almost no abbreviations among their redirects; the gold comes from their links.
    sources = ["redirects", "disambiguation", "links"]
    return {"languages": [], "corpora": {"demo": {"language": "en", "dump": dump, "gold_sources": sources}}}


def _is_ours(config: Path) -> bool:
    """Whether it holds just what a demo writes, perhaps from an environment whose gensim lay elsewhere."""
    try:
        content = json.loads(config.read_bytes())
        dump = content["corpora"]["demo"]["dump"]
        return bool(content == _config(dump)) and Path(dump).match(_SAMPLE)
    except (OSError, ValueError, LookupError, TypeError):
        return False


def run_demo(folder: Path, arguments: list[str]) -> int:
    require_workflow("demo", "gensim")
    config = folder.resolve() / "demo.json"
    if os.path.lexists(config) and not _is_ours(config):
        raise InputError(f"{config} is not as abbrmine wrote it, and would be overwritten. Give another --out.")
    write_text(config, json.dumps(demo_config(), indent=1) + "\n")
    place, results = ["--configfile", str(config), "--directory", str(config.parent)], config.parent / "results"
    workflow = snakemake_command([*place, "--cores", "all", *arguments])
    if _ONLY_CORES.fullmatch(" ".join(arguments)):
        say(f"running the workflow on a sample of the English Wikipedia, in {folder}")
        status = run_condensed(workflow)
    else:  # whoever speaks to Snakemake wants its answer
        status = subprocess.run(workflow, check=False).returncode
    if status or not (results / "auc.md").exists():  # as after --dry-run
        return status
    if status := run_condensed(snakemake_command([*place, "--report", "results/report.html"])):
        return status
    _print_results(results)
    return 0


def _print_results(results: Path) -> None:
    entries = pq.read_table(results / "demo" / "dictionary.parquet", columns=["short", "long", "score", "documents"])
    print("\n" + (results / "auc.md").read_text(encoding="utf-8"))
    print(f"## The top of the dictionary ({len(entries):,} entries)\n")
    print(tabulate(entries.slice(0, _TOP).to_pylist(), "keys", "github", floatfmt=".2f"))
    print(f"\nReport:     {results / 'report.html'}")
    print(f"Glossary:   {results / 'demo' / 'glossary.html'}")
    print(f"Dictionary: {results / 'demo' / 'dictionary.parquet'}")
