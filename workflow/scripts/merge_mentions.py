from abbrmine.glass.candidates import merge_mentions
from abbrmine.pipeline.job import job

with job(snakemake):
    merge_mentions(snakemake.input.mentions, snakemake.output.candidates, **snakemake.params.settings)
