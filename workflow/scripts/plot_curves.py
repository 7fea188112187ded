from abbrmine.evaluation.plots import plot_curves
from abbrmine.pipeline.job import job

with job(snakemake):
    plot_curves(snakemake.input.curves, snakemake.input.auc, snakemake.output.plot, corpus=snakemake.wildcards.corpus)
