from abbrmine.candidates.mentions import find_mentions
from abbrmine.runner.job import job

with job(snakemake):
    find_mentions(snakemake.input.tokens, snakemake.output.mentions, **snakemake.params.settings)
