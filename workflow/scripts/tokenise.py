from abbrmine.documents.table import read_texts, shard_rows
from abbrmine.pipeline.job import job
from abbrmine.text.blocks import write_blocks

with job(snakemake):
    rows = shard_rows(
        snakemake.input.documents,
        int(snakemake.wildcards.shard),
        snakemake.params.shards,
        source=snakemake.params.source,
    )
    write_blocks(
        read_texts(snakemake.input.documents, rows), snakemake.output.tokens, language=snakemake.params.language
    )
