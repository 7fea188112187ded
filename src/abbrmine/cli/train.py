"""`abbrmine train`."""

import sys
from collections.abc import Sequence
from pathlib import Path

from abbrmine.cli.full import require_modules
from abbrmine.errors import InputError


def run_train(files: Sequence[str], output: Path) -> int:
    require_modules("train", "sklearn")
    from abbrmine.extractors.xu_huang.fitting import fit_svm
    from abbrmine.extractors.xu_huang.svm import write_svm
    from abbrmine.readers.labelled import read_labelled

    if any(Path(file).resolve() == output.resolve() for file in files):
        raise InputError(f"{output} is one of the labelled files. Give --out another name.")
    documents = [document for file in files for document in read_labelled(file)]
    write_svm(output, fit_svm(documents, source=", ".join(files)))
    print(f"abbrmine: trained on {len(documents):,} documents; use --method svm --model {output}", file=sys.stderr)
    return 0
