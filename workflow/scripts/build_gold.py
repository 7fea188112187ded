from abbrmine.gold.build import build_gold, read_gold_file, read_raw_pairs
from abbrmine.pipeline.job import job

with job(snakemake):
    file = snakemake.input.get("file")
    rows = (
        read_gold_file(file, snakemake.params.code_pages)
        if file
        else read_raw_pairs(snakemake.input.pairs, snakemake.params.sources)
    )
    build_gold(rows, snakemake.output.gold, snakemake.output.counts)
