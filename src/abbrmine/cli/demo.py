"""The whole workflow on the sample of the English Wikipedia that gensim's wheel carries."""

import json
import os
import subprocess
from importlib.metadata import distribution
from pathlib import Path

import pyarrow.parquet as pq
from tabulate import tabulate

from abbrmine.cli.full import require_workflow
from abbrmine.errors import InputError
from abbrmine.pipeline.bundle import snakemake_command
from abbrmine.storage.files import write_text

_SAMPLE = "gensim/test/test_data/enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
_TOP = 15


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
    for more in (["--cores", "all", *arguments], ["--report", "results/report.html", "--quiet", "all"]):
        command = snakemake_command(["--configfile", str(config), "--directory", str(config.parent), *more])
        if status := subprocess.run(command, check=False).returncode:
            return status
    results = config.parent / "results"
    entries = pq.read_table(results / "demo" / "dictionary.parquet", columns=["short", "long", "score", "documents"])
    print("\n" + (results / "auc.md").read_text(encoding="utf-8"))
    print(f"## The top of the dictionary ({len(entries):,} entries)\n")
    print(tabulate(entries.slice(0, _TOP).to_pylist(), "keys", "github", floatfmt=".2f"))
    print(f"\nReport:     {results / 'report.html'}\nDictionary: {results / 'demo' / 'dictionary.parquet'}")
    return 0
