from abbrmine.gold.build import export_gold
from abbrmine.runner.job import job

with job(snakemake):
    export_gold(snakemake.input.gold, snakemake.output.tsv)
