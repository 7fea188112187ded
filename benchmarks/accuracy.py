"""The six systems on every corpus of a data folder, in one call of the workflow."""

import argparse
from pathlib import Path

from common import benchmark_corpus, run_workflow

LANGUAGES = ("en", "de", "fr", "it", "es", "ru", "ja")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds corpora/{language}.jsonl.xz and gold/{language}.tsv")
    parser.add_argument("--out", type=Path, default=Path("build/accuracy"))
    parser.add_argument("--features-only", action="store_true", help="stop at what the shipped scorers train on")
    options = parser.parse_args()
    corpora = {language: benchmark_corpus(options.data, language) for language in LANGUAGES}
    targets = [f"results/{language}/extended/features.parquet" for language in LANGUAGES if options.features_only]
    cost = run_workflow(options.out, corpora, *targets, "--cores", "all")
    if not targets:
        print((options.out / "results" / "auc.md").read_text(encoding="utf-8"))
    print(f"{cost.wall / 60:.0f} minutes, {cost.cpu / 60:.0f} of CPU")
