from abbrmine.text.counts import sum_counts
from abbrmine.runner.job import job

with job(snakemake):
    sum_counts(snakemake.input.shards, snakemake.output.counts)
