from abbrmine.gold.labels import label_candidates
from abbrmine.pipeline.job import job

with job(snakemake):
    label_candidates(
        snakemake.input.features,
        snakemake.input.gold,
        snakemake.input.cooccurring,
        snakemake.output.labels,
        threads=snakemake.threads,
    )
