from abbrmine.miner.ranker.boosting import train_scorers
from abbrmine.pipeline.job import job

with job(snakemake):
    train_scorers(
        snakemake.input.features,
        snakemake.input.labels,
        dict(snakemake.output.items()),
        seed=snakemake.params.seed,
        **snakemake.params.settings,
    )
