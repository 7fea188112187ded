import json
from types import SimpleNamespace

import pytest

from abbrmine.cli import demo, main

STOPPED = 7


@pytest.fixture
def config(tmp_path, monkeypatch):
    """Where a demo writes its config, with a Snakemake that stops at once."""
    monkeypatch.setattr(demo.subprocess, "run", lambda *_, **__: SimpleNamespace(returncode=STOPPED))
    return tmp_path / "demo.json"


@pytest.mark.parametrize(
    "content",
    ["", "notes", "[1]", '{"corpora": {"demo": {"dump": 1}}}', json.dumps(demo.demo_config() | {"seed": 1}), json.dumps(demo.demo_config()).replace("enwiki", "mine")],
    ids=["empty", "text", "list", "other", "added setting", "other dump"],
)  # fmt: skip
def test_a_users_file_is_kept(config, capsys, content):
    config.write_text(content)
    assert main(["demo", "--out", str(config.parent)]) == 1
    assert config.read_text() == content
    assert "would be overwritten" in capsys.readouterr().err


def test_its_own_file_is_renewed_when_gensim_has_moved(config):
    assert main(["demo", "--out", str(config.parent)]) == STOPPED
    config.write_text(config.read_text().replace("/gensim/", "/elsewhere/gensim/"))
    assert main(["demo", "--out", str(config.parent)]) == STOPPED
    assert json.loads(config.read_text()) == demo.demo_config()
