"""What the first release stored."""

import tarfile
from pathlib import Path

RELEASED = Path(__file__).parent.parent / "data" / "046a781"


def unpack(name, folder):
    with tarfile.open(RELEASED / f"{name}.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder
