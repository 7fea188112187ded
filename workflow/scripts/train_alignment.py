from abbrmine.glass.alignment_model import train_alignment
from abbrmine.pipeline.job import job

with job(snakemake):
    train_alignment(
        snakemake.input.labels,
        snakemake.output.model,
        held_out=snakemake.params.held_out,
        language=snakemake.params.language,
        seed=snakemake.params.seed,
        **snakemake.params.settings,
    )
