from abbrmine.pipeline.job import job
from abbrmine.text.counts import count_shard

with job(snakemake):
    count_shard(snakemake.input.index, [snakemake.input.tokens], snakemake.output.counts)
