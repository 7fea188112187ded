"""Build from abbrmine's own source, which lies outside this folder. A symlink would not survive a clone on Windows."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface
from hatchling.version.core import VersionFile

_SOURCE = "src/abbrmine"


def _package(root: str) -> Path:
    """An sdist carries a copy. A checkout has the original two folders up."""
    for folder in (Path(root), Path(root).parent.parent):
        if (folder / _SOURCE / "__init__.py").is_file():
            return folder / _SOURCE
    raise FileNotFoundError(f"{_SOURCE} is missing. Build packaging/lite inside a whole clone of abbrmine.")


class Version(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        metadata["version"] = VersionFile(str(_package(self.root)), "__init__.py").read(pattern=True)


class Source(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # it would be a copy, which no edit reaches
            raise ValueError("abbrmine-lite cannot be editable. Leave out --editable, or run `make install`.")
        build_data["force_include"][str(_package(self.root))] = _SOURCE if self.target_name == "sdist" else "abbrmine"
