from abbrmine.glass.mentions import find_mentions
from abbrmine.pipeline.job import job

with job(snakemake):
    find_mentions(snakemake.input.tokens, snakemake.output.mentions, **snakemake.params.settings)
