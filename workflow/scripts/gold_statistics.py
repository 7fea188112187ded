from abbrmine.gold.statistics import gold_statistics
from abbrmine.pipeline.job import job

with job(snakemake):
    gold_statistics(
        snakemake.input.gold,
        snakemake.input.cooccurring,
        [*snakemake.input.pages, snakemake.input.filtered],
        snakemake.output.statistics,
    )
