from abbrmine.text.vocabulary import build_vocabulary
from abbrmine.runner.job import job

with job(snakemake):
    build_vocabulary(snakemake.input.tokens, snakemake.output.vocabulary, **snakemake.params.settings)
