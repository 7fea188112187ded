"""Running the workflow that ships with the package."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


def workflow_folder() -> Path:
    """Where the Snakefile is: inside an installed wheel, or at the root of the checkout for an editable install."""
    bundled = _PACKAGE / "bundled"
    return bundled if (bundled / "Snakefile").is_file() else _PACKAGE.parent.parent


def pass_on_source(source: Path) -> None:
    """Let jobs import a checkout's code, as those in a conda environment otherwise could not."""
    if source.is_dir():
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(source), os.environ.get("PYTHONPATH")]))


def snakemake_command(arguments: Sequence[str]) -> list[str]:
    """`--profile profiles/slurm` means the bundled profile, unless the current folder has its own."""
    folder = workflow_folder()

    def located(argument: str) -> str:
        option, equals, value = argument.rpartition("=")
        if value.startswith("profiles/") and not Path(value).exists() and (folder / value).is_dir():
            return f"{option}{equals}{folder / value}"
        return argument

    return [sys.executable, "-m", "snakemake", "--snakefile", str(folder / "Snakefile"), *map(located, arguments)]
