from abbrmine.pipeline.job import job
from abbrmine.text.counts import sum_counts

with job(snakemake):
    sum_counts(snakemake.input.shards, snakemake.output.counts)
