from abbrmine.evaluation.tables import join_gold_statistics
from abbrmine.pipeline.job import job

with job(snakemake):
    join_gold_statistics(
        dict(zip(snakemake.params.corpora, snakemake.input.statistics, strict=True)), snakemake.output.table
    )
