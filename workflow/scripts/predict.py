from abbrmine.models.predict import predict
from abbrmine.runner.job import job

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
