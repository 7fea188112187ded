from abbrmine.evaluation.tables import join_auc
from abbrmine.pipeline.job import job

with job(snakemake):
    join_auc(snakemake.input.tables, snakemake.output.table)
