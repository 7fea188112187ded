from abbrmine.evaluation.judging import correct_curve, one_sheet
from abbrmine.pipeline.job import job

with job(snakemake):
    sheet = one_sheet(snakemake.input.sheets, corpus=snakemake.wildcards.corpus, folder=snakemake.params.folder)
    correct_curve(
        snakemake.input.predictions,
        snakemake.input.labels,
        snakemake.input.cooccurring,
        sheet,
        snakemake.output.table,
        **snakemake.params.settings,
    )
