from abbrmine.runner.job import job
from abbrmine.text.vocabulary import build_vocabulary

with job(snakemake):
    build_vocabulary(snakemake.input.tokens, snakemake.output.vocabulary, **snakemake.params.settings)
