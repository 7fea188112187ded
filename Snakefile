# Text to a dictionary of abbreviations. docs/method.md follows these stages.

import sys

from snakemake.utils import min_version

min_version("9.27")

sys.path.insert(0, str(Path(workflow.basedir, "src")))  # a checkout need not be installed
from abbrmine.pipeline.configs import check_settings, read_config, stopping_at_faults

config_files = [path for path in (Path(workflow.basedir, "config.yaml"), Path("config.yaml")) if path.is_file()]
with stopping_at_faults():
    for path in config_files:
        read_config(path)


configfile: Path(workflow.basedir, "config.yaml")


# `abbrmine run` works in the user's folder, whose own config.yaml goes on top of the defaults.
if Path("config.yaml").is_file():

    configfile: "config.yaml"


with stopping_at_faults():
    check_settings(config, [*config_files, *workflow.overwrite_configfiles], workflow.config_settings.config)


report: "workflow/report/workflow.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/resources.smk"
include: "workflow/rules/download.smk"
include: "workflow/rules/documents.smk"
include: "workflow/rules/text.smk"
include: "workflow/rules/gold.smk"
include: "workflow/rules/pairs.smk"
include: "workflow/rules/glass.smk"
include: "workflow/rules/miner.smk"
include: "workflow/rules/senses.smk"
include: "workflow/rules/evaluation.smk"
include: "workflow/rules/judging.smk"
include: "workflow/rules/glossary.smk"
include: "workflow/rules/svm.smk"
include: "workflow/rules/report.smk"


rule all:
    """Every corpus's dictionary and glossary, and the gold, curves and tables of those that have gold."""
    default_target: True
    input:
        dictionaries,
        expand("results/{corpus}/{file}", corpus=evaluated, file=["gold.tsv", "curves.png"]),
        ["results/auc.md"] if evaluated else [],


rule downloads:
    """Only fetch the dumps, as on a machine that has the network but not the cores."""
    input:
        expand(DOWNLOAD, corpus=named("download")),


rule svm:
    """Xu and Huang's two experiments."""
    input:
        "results/svm/experiments.tsv",
