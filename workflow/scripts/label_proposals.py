from abbrmine.models.labels import label_proposals
from abbrmine.runner.job import job

with job(snakemake):
    label_proposals(
        snakemake.input.features,
        snakemake.input.gold,
        snakemake.input.cooccurring,
        snakemake.output.labels,
        threads=snakemake.threads,
    )
