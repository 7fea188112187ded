from abbrmine.evaluation.experiments import train_on_half
from abbrmine.pipeline.job import job

with job(snakemake):
    train_on_half(
        snakemake.input.labelled, snakemake.output.model, seed=snakemake.params.seed, **snakemake.params.settings
    )
