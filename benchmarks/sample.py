"""Draw entries at random from each glossary for judging, as TSV. Give glossaries of corpora that trained nothing."""

import argparse
import random
import sys
from pathlib import Path

from abbrmine import Dictionary
from abbrmine.storage.spreadsheets import write_rows

SIZE = 100

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("glossaries", type=Path, nargs="+", help="folders that `abbrmine mine` wrote")
    rows = [
        (folder.name, entry.short, entry.long, entry.evidence[0]["sentence"])
        for folder in parser.parse_args().glossaries
        for entry in random.Random(folder.name).sample(list(Dictionary.load(folder)), SIZE)
    ]
    write_rows(sys.stdout, ("corpus", "short", "long", "sentence"), rows)
