from abbrmine.pairs.lsa import train_lsa
from abbrmine.pipeline.job import job

with job(snakemake):
    train_lsa(
        snakemake.input.tokens,
        snakemake.input.vocabulary,
        snakemake.output.vectors,
        **snakemake.params.settings,
        seed=snakemake.params.seed,
        threads=snakemake.threads,
    )
