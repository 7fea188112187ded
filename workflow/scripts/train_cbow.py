from abbrmine.pairs.cbow import train_cbow
from abbrmine.pipeline.job import job

with job(snakemake):
    train_cbow(
        snakemake.input.tokens,
        snakemake.input.vocabulary,
        snakemake.output.vectors,
        **snakemake.params.settings,
        seed=snakemake.params.seed,
        threads=snakemake.threads,
    )
