from abbrmine.evaluation.judging import export_sample
from abbrmine.pipeline.job import job

with job(snakemake):
    export_sample(
        snakemake.input.predictions, snakemake.input.labels, snakemake.output.sheet, **snakemake.params.settings
    )
