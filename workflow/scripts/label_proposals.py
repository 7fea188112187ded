from abbrmine.gold.labels import label_proposals
from abbrmine.pipeline.job import job

with job(snakemake):
    label_proposals(
        snakemake.input.features,
        snakemake.input.gold,
        snakemake.input.cooccurring,
        snakemake.output.labels,
        threads=snakemake.threads,
    )
