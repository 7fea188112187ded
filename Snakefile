# Text to a dictionary of abbreviations. docs/method.md follows these stages.

from snakemake.utils import min_version

min_version("9.27")


configfile: Path(workflow.basedir, "config.yaml")


# `abbrmine run` works in the user's folder, whose own config.yaml goes on top of the defaults.
if Path("config.yaml").is_file():

    configfile: "config.yaml"


report: "workflow/report/workflow.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/download.smk"
include: "workflow/rules/documents.smk"
include: "workflow/rules/text.smk"
include: "workflow/rules/gold.smk"
include: "workflow/rules/candidates.smk"
include: "workflow/rules/features.smk"
include: "workflow/rules/models.smk"
include: "workflow/rules/extended.smk"
include: "workflow/rules/evaluation.smk"
include: "workflow/rules/judging.smk"
include: "workflow/rules/glossary.smk"
include: "workflow/rules/svm.smk"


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
