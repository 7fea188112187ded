from abbrmine.evaluation.tables import join_auc
from abbrmine.runner.job import job

with job(snakemake):
    join_auc(snakemake.input.tables, snakemake.output.table)
