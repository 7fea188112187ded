from abbrmine.candidates.extended.sightings import find_sightings
from abbrmine.runner.job import job

with job(snakemake):
    find_sightings(snakemake.input.tokens, snakemake.output.sightings, language=snakemake.params.language)
