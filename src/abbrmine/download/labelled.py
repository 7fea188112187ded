"""The two public sets of labelled abstracts, at a pinned commit and checksum."""

from pathlib import Path

from abbrmine.download.client import Client
from abbrmine.download.runs import RemoteFile
from abbrmine.download.transfer import fetch
from abbrmine.errors import InputError
from abbrmine.storage.files import StrPath

PUBLIC_SETS = {
    "ab3p": ("Ab3P-BioC/Ab3P_bioc_gold.xml", "1ebbd44bd1c00c685857bff79a0b2c1d6b43d33a9b87dfc3f35eeb6339e69219"),
    "bioadi": ("BioADI-BioC/bioadi_bioc_gold.xml", "2adb6f1be0cc415a5a1f862674c2b0ebaaadcc06f5a47c6abc1c91c6ae5d8be5"),
}


def download_labelled(name: str, output: StrPath, *, mirror: str, retries: int, backoff: float) -> None:
    path, checksum = PUBLIC_SETS[name]
    client = Client(contact="", retries=retries, backoff=backoff)
    try:
        with client.session:
            fetch(client, f"{mirror.rstrip('/')}/{path}", RemoteFile(name, None, "sha256", checksum), Path(output))
    except InputError as error:  # its own remedy is for dumps
        fault = str(error).partition(". ")[0].removesuffix(".")
        raise InputError(f"{fault}. Run again, set svm.mirror, or give svm.labelled.{name} a local file.") from error
