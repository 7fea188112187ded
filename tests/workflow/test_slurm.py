import subprocess
import sys

import pandas as pd
import pytest
from support.workflow import ROOT


@pytest.mark.slurm
def test_the_demo_on_a_real_slurm(tmp_path):
    slurm = ["unshare", "--net", "--mount", sys.executable, ROOT / "tests/support/slurm.py"]
    demo = [sys.executable, "-m", "abbrmine", "demo", "--out", tmp_path, "--profile", "profiles/slurm", "--cores", "2"]
    polling = ["--slurm-status-command", "squeue", "--slurm-init-seconds-before-status-checks", "2"]
    done = subprocess.run(
        [*slurm, *demo, *polling],
        cwd=tmp_path,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        timeout=1800,
    )
    assert done.returncode == 0, done.stdout[-5000:]
    submitted = done.stdout.count("has been submitted with SLURM jobid")
    assert 10 < submitted < len(list(tmp_path.glob("results/demo/logs/*.log")))  # small rules share a job
    assert (pd.read_csv(tmp_path / "results/auc.tsv", sep="\t")["auc"] > 0.2).tolist() == [True] * 6
