"""A fingerprint of the code behind a rule.

Snakemake reruns a job when its script is touched, as a reinstall does, but not when a module that it imports is
edited. With this digest in a rule's params, and the `code` trigger off, a job reruns exactly when its code changed.
"""

import ast
from functools import cache
from hashlib import sha256
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
_WEIGHTS = {"network.py": ["../weights/*.json"], "shipped.py": ["weights/*.npz"]}  # by the module that names them


def code_digest(script: Path) -> str:
    """Hash a script, the package's modules that it imports directly or not, and their data files."""
    files, pending = set(), [script]
    while pending:
        if (file := pending.pop()) not in files:
            files.add(file)
            pending += _imports(file)
    files |= {data for file in files for pattern in _data_patterns(file) for data in file.parent.glob(pattern)}
    return sha256(b"".join(sorted(sha256(file.read_bytes()).digest() for file in files))).hexdigest()[:16]


def _data_patterns(module: Path) -> list[str]:
    return ["*.toml", "*.txt", f"{module.stem}.*", *_WEIGHTS.get(module.name, ())]


@cache
def _imports(file: Path) -> list[Path]:
    modules = []
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.module:
            modules += [node.module, *(f"{node.module}.{name.name}" for name in node.names)]
        elif isinstance(node, ast.Import):
            modules += [name.name for name in node.names]
    # The runner decides how a job is run, not what it computes; settings reach a job through its params.
    inside = [name.split(".")[1:] for name in modules if name.startswith("abbrmine.") and ".runner" not in name]
    places = [_PACKAGE.joinpath(*parts) for parts in inside]
    return [path for place in places for path in (place.with_suffix(".py"), place / "__init__.py") if path.is_file()]
