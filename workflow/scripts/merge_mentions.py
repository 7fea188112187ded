from abbrmine.candidates.merge import merge_mentions
from abbrmine.runner.job import job

with job(snakemake):
    merge_mentions(snakemake.input.mentions, snakemake.output.candidates, **snakemake.params.settings)
