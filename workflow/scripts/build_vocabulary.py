from abbrmine.pairs.vocabulary import build_vocabulary
from abbrmine.pipeline.job import job

with job(snakemake):
    build_vocabulary(snakemake.input.tokens, snakemake.output.vocabulary, **snakemake.params.settings)
