import os
import subprocess
import sys

from support.workflow import ROOT, jobs_in


def test_the_wheel_runs_the_workflow_from_any_folder(tmp_path):
    site, folder = tmp_path / "site", tmp_path / "work"
    install = ["install", "--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--target", site, ROOT]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    folder.mkdir()
    (folder / "a.jsonl").write_text('{"text": "A heat pump (HP)."}')
    (folder / "config.yaml").write_text("languages: []\ncorpora:\n  mine: {language: en, documents: a.jsonl}\n")
    command = [site / "bin/abbrmine", "run", "--cores", "1", "results/mine/documents/0.parquet"]
    environment = os.environ | {"PYTHONPATH": str(site)}
    done = subprocess.run(
        command, cwd=folder, env=environment, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=True
    )
    assert str(site / "abbrmine/bundled/profiles/default") in done.stdout
    assert jobs_in(done.stdout) == [("import_documents", "mine")]


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, abbrmine; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "abbrmine" in modules
    assert not {"torch", "gensim", "snakemake", "numpy"} & set(modules)
