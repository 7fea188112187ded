from abbrmine.miner.dictionary import Sources, build_dictionary
from abbrmine.pipeline.job import job

with job(snakemake):
    build_dictionary(
        Sources(*map(snakemake.input.get, Sources._fields)),
        snakemake.output.dictionary,
        snakemake.output.undefined,
        language=snakemake.params.language,
        reviews=snakemake.input.reviews,
        scorer=snakemake.input.get("scorer"),
        threads=snakemake.threads,
        **snakemake.params.settings,
    )
