from abbrmine.evaluation.evaluate import evaluate
from abbrmine.pipeline.job import job

with job(snakemake):
    evaluate(
        snakemake.input.predictions,
        snakemake.input.labels,
        snakemake.input.cooccurring,
        snakemake.output.auc,
        snakemake.output.curves,
        corpus=snakemake.wildcards.corpus,
        seed=snakemake.params.seed,
        threads=snakemake.threads,
        **snakemake.params.settings,
    )
