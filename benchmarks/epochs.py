"""What fewer epochs of CBOW cost in AUC, on the three largest real corpora."""

import argparse
import csv
import tempfile
from pathlib import Path

from common import benchmark_corpus, run_workflow
from tabulate import tabulate

LANGUAGES = ("en", "de", "es")
EPOCHS = (1, 2, 5)
SYSTEMS = ("word_embeddings", "alignment", "extended")  # those that use the vectors


def areas(data: Path, folder: Path, language: str, epochs: int) -> list[str]:
    target, corpora = f"results/{language}/auc.tsv", {language: benchmark_corpus(data, language)}
    run_workflow(folder, corpora, target, "--cores", "1", "--config", f"cbow={{epochs: {epochs}}}")
    with (folder / target).open(encoding="utf-8") as file:
        found = {row["system"]: row["auc"] for row in csv.DictReader(file, delimiter="\t")}
    return [found[system] for system in SYSTEMS]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds corpora/ and gold/")
    data = parser.parse_args().data
    with tempfile.TemporaryDirectory() as scratch:
        rows = [[code, epochs, *areas(data, Path(scratch), code, epochs)] for code in LANGUAGES for epochs in EPOCHS]
    print(tabulate(rows, ["Corpus", "Epochs", *SYSTEMS], "github", floatfmt=".3f"))
