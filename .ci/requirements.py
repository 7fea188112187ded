"""Print abbrmine's requirements with its spaCy extra: as `declared`, or as constraints to the `lowest` versions."""

import re
import sys
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
for requirement in project["dependencies"] + project["optional-dependencies"]["spacy"]:
    if not (floor := re.match(r"([\w.-]+)(?:\[.*\])?>=([\w.]+)", requirement)):
        sys.exit(f"{requirement} declares no lowest version")
    print({"declared": requirement, "lowest": f"{floor[1]}=={floor[2]}"}[sys.argv[1]])
