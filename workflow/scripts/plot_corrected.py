from abbrmine.evaluation.plots import plot_corrected
from abbrmine.pipeline.job import job

with job(snakemake):
    plot_corrected(snakemake.input.table, snakemake.output.plot, corpus=snakemake.wildcards.corpus)
