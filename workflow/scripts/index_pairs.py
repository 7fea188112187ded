from abbrmine.text.counts import write_index
from abbrmine.runner.job import job

with job(snakemake):
    write_index(snakemake.input.pairs, snakemake.output.index, table=snakemake.wildcards.pairs)
