from abbrmine.glass.combiner import train_combiners
from abbrmine.pipeline.job import job

with job(snakemake):
    train_combiners(
        snakemake.input.labels,
        snakemake.input.alignment,
        snakemake.output.scorer,
        held_out=snakemake.params.held_out,
        language=snakemake.params.language,
        **snakemake.params.settings,
    )
