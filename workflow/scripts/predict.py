from abbrmine.evaluation.predictions import predict
from abbrmine.pipeline.job import job

with job(snakemake):
    predict(
        snakemake.input.features,
        snakemake.input.scorers,
        snakemake.input.extended_features,
        snakemake.input.extended_scorers,
        snakemake.output.predictions,
        language=snakemake.params.language,
        threads=snakemake.threads,
    )
