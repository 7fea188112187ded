from abbrmine.evaluation.experiments import run_experiments
from abbrmine.pipeline.job import job

with job(snakemake):
    sets = dict(zip(snakemake.params.names, snakemake.input.sets, strict=True))
    run_experiments(sets, snakemake.input.models, snakemake.output.table, seed=snakemake.params.seed)
