import json
import shutil
from types import SimpleNamespace

import pytest
from support.wikis import make_wiki
from support.workflow import QUICK, ROOT, run

from abbrmine import strip_wikitext


def write_gold(path, pairs):
    path.write_text("short,long\n" + "".join(f"{short},{long}\n" for short, long, _ in pairs), "utf-8")


def copy_checkout(root):
    half_written = shutil.ignore_patterns("*.tmp.*", "*.pyc.*")  # caches that another test's process is saving
    for name in ("src", "workflow", "profiles", "envs"):
        shutil.copytree(ROOT / name, root / name, ignore=half_written)
    for name in ("Snakefile", "config.yaml"):
        shutil.copy(ROOT / name, root)


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """A finished run over one synthetic wiki given in several ways, and a copy of the checkout that tests may edit."""
    folder, root = tmp_path_factory.mktemp("project"), tmp_path_factory.mktemp("checkout")
    wiki = make_wiki("en")
    for name, data in zip(("w-multistream.xml.bz2", "w-multistream-index.txt.bz2"), wiki.multistream(), strict=True):
        (folder / name).write_bytes(data)
    articles = [(title, text) for title, text, _ in wiki.pages if title in {long for _, long, _ in wiki.gold}]
    lines = [json.dumps({"id": title, "text": strip_wikitext(text, lang="en")}) + "\n" for title, text in articles]
    (folder / "same.jsonl").write_text("".join(lines))
    (folder / "note.jsonl").write_text(
        '{"id": "n", "text": "Hello. The United Nations (UN) own a Kraftfahrzeug (Kfz)."}\n'
    )
    write_gold(folder / "tiny.csv", sorted(wiki.gold)[:2])
    corpora = {
        "whole": {"language": "en", "dump": "w-multistream.xml.bz2"},
        "sharded": {"language": "en", "dump": "w-multistream.xml.bz2", "shards": 3},
        "tiny": {"language": "en", "documents": "same.jsonl", "gold": "tiny.csv"},
        "plain": {"language": "xx", "documents": "note.jsonl", "shards": 2},
    }
    config = {"languages": [], "corpora": corpora, **QUICK}
    output = run(folder, config)
    copy_checkout(root)  # after the run, so that its kernels are compiled once, for the copy and for all other tests
    return SimpleNamespace(
        folder=folder, root=root, config=config, wiki=wiki, output=output, results=folder / "results"
    )
