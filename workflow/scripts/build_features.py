from abbrmine.glass.features import build_features
from abbrmine.pipeline.job import job

with job(snakemake):
    build_features(
        snakemake.input.candidates,
        snakemake.input.counts,
        snakemake.input.vocabulary,
        snakemake.input.cbow,
        snakemake.input.lsa,
        snakemake.output.features,
        language=snakemake.params.language,
    )
