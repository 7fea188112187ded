from abbrmine.runner.job import job
from abbrmine.training.experiments import train_on_half

with job(snakemake):
    train_on_half(
        snakemake.input.labelled, snakemake.output.model, seed=snakemake.params.seed, **snakemake.params.settings
    )
