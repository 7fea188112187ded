from abbrmine.evaluation.tables import write_tables
from abbrmine.pipeline.job import job

with job(snakemake):
    write_tables(
        snakemake.input.auc,
        snakemake.input.gold,
        snakemake.input.scorers,
        snakemake.output.markdown,
        snakemake.output.html,
    )
