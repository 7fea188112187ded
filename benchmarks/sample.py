"""Draw entries from each dictionary for judging, as TSV. None is among the verdicts that trained the confidence."""

import argparse
import random
import sys
from pathlib import Path

from abbrmine import Dictionary
from abbrmine.storage.spreadsheets import write_rows
from abbrmine.training.rebuild import LANGUAGES
from abbrmine.training.scorer import read_verdicts, verdict_key

SIZE = 100

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="the results folder of accuracy.py")
    results, verdicts, rows = parser.parse_args().results, read_verdicts(), []
    for language in LANGUAGES:
        entries = list(Dictionary.load(results / language))
        unseen = [entry for entry in entries if verdict_key(entry.short, entry.long) not in verdicts[language]]
        for entry in random.Random(language).sample(unseen, SIZE):
            rows.append((language, entry.short, entry.long, entry.evidence[0]["sentence"]))
    write_rows(sys.stdout, ("corpus", "short", "long", "sentence"), rows)
