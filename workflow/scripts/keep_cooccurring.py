from abbrmine.gold.statistics import keep_cooccurring
from abbrmine.pipeline.job import job

with job(snakemake):
    keep_cooccurring(snakemake.input.gold, snakemake.input.counts, snakemake.output.gold)
