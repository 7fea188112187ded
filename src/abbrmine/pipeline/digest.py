"""A fingerprint of the code behind a job.

Snakemake reruns a job when its script is touched, as a reinstall does, but not when a module that it imports is
edited. With this digest in a rule's params, and the `code` trigger off, a job reruns exactly when its code changed.

A module that reads files of the package lists them in a tuple named `DATA_FILES`, as patterns from its own folder.
Nothing is imported here, so the tuple must be a literal.
"""

import ast
from functools import cache
from hashlib import sha256
from pathlib import Path

PACKAGE = Path(__file__).parent.parent
# These decide how a job is started and logged, not what it computes.
_HARNESS = ("abbrmine.pipeline.job", "abbrmine.pipeline.stages", "abbrmine.compute.pool")


def code_digest(*modules: Path) -> str:
    """Hash some modules, those of the package that they import directly or not, and their data files."""
    files, pending = set(), list(modules)
    while pending:
        if (file := pending.pop()) not in files:
            files.add(file)
            pending += _imports(file)
    files |= {data for file in files for data in data_files(file)}
    return sha256(b"".join(sorted(sha256(file.read_bytes()).digest() for file in files))).hexdigest()[:16]


def module_file(name: str) -> Path | None:
    """The source of a module of the package, by its dotted name."""
    place = PACKAGE.joinpath(*name.split(".")[1:])
    return next((path for path in (place.with_suffix(".py"), place / "__init__.py") if path.is_file()), None)


def data_files(module: Path) -> list[Path]:
    """The files that `module` declares."""
    found = []
    for node in _parsed(module).body:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "DATA_FILES":
            for pattern in ast.literal_eval(node.value):
                if not (matches := list(module.parent.glob(pattern))):
                    raise FileNotFoundError(f"{module} declares {pattern}, which is missing. Reinstall abbrmine.")
                found += matches
    return found


@cache
def _parsed(module: Path) -> ast.Module:
    return ast.parse(module.read_bytes())


@cache
def _imports(file: Path) -> list[Path]:
    names = []
    for node in ast.walk(_parsed(file)):
        if isinstance(node, ast.ImportFrom) and node.module:
            names += [node.module, *(f"{node.module}.{name.name}" for name in node.names)]
        elif isinstance(node, ast.Import):
            names += [name.name for name in node.names]
    inside = (name for name in names if name.startswith("abbrmine.") and name not in _HARNESS)
    return list(filter(None, map(module_file, inside)))
