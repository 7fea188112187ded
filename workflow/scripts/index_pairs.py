from abbrmine.pipeline.job import job
from abbrmine.text.counts import write_index

with job(snakemake):
    write_index(snakemake.input.pairs, snakemake.output.index, table=snakemake.wildcards.pairs)
