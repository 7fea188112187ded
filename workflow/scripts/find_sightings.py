from abbrmine.miner.proposals.sightings import find_sightings
from abbrmine.pipeline.job import job

with job(snakemake):
    find_sightings(snakemake.input.tokens, snakemake.output.sightings, language=snakemake.params.language)
