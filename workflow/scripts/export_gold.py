from abbrmine.gold.build import export_gold
from abbrmine.pipeline.job import job

with job(snakemake):
    export_gold(snakemake.input.gold, snakemake.output.tsv)
