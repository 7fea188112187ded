"""The commands that abbrmine-lite cannot run say what to install."""

import sys
from importlib.util import find_spec

from abbrmine.errors import InputError
from abbrmine.pipeline.bundle import workflow_folder


def require_modules(command: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise _needs_full(command)


def require_workflow(command: str, *modules: str) -> None:
    """Snakemake may well be installed beside abbrmine-lite, which still has no Snakefile."""
    if sys.platform == "win32":  # said first, as no install would help
        raise InputError(
            f"`abbrmine {command}` is not supported on Windows. Install the full distribution under WSL, with "
            "`pip install path/to/clone`, and run it there."
        )
    require_modules(command, "snakemake", *modules)
    if not (workflow_folder() / "Snakefile").is_file():
        raise _needs_full(command)


def _needs_full(command: str) -> InputError:
    return InputError(
        f"`abbrmine {command}` needs the full distribution, not abbrmine-lite. Run `pip uninstall abbrmine-lite`, then "
        "`pip install path/to/clone` or `pip install git+URL`, with the path or URL of abbrmine's repository. "
        "Its docs/install.md shows how to get torch without CUDA."
    )
