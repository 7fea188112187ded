from abbrmine.runner.job import job
from abbrmine.training.experiments import run_experiments

with job(snakemake):
    sets = dict(zip(snakemake.params.names, snakemake.input.sets, strict=True))
    run_experiments(sets, snakemake.input.models, snakemake.output.table, seed=snakemake.params.seed)
