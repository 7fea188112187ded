from abbrmine.miner.proposals.merge import merge_sightings
from abbrmine.pipeline.job import job

with job(snakemake):
    merge_sightings(
        snakemake.input.sightings, snakemake.output.proposals, threads=snakemake.threads, **snakemake.params.settings
    )
