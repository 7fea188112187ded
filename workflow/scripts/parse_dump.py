from abbrmine.pipeline.job import job
from abbrmine.wiki.parse import parse_dump

with job(snakemake):
    parse_dump(
        snakemake.input.plan,
        snakemake.output.documents,
        snakemake.output.pairs,
        snakemake.output.counts,
        part=int(snakemake.wildcards.part),
        language=snakemake.params.language,
    )
