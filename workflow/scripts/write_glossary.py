from abbrmine.glossary.page import write_page
from abbrmine.pipeline.job import job

with job(snakemake):
    write_page(
        snakemake.input.dictionary,
        snakemake.input.undefined,
        snakemake.output.page,
        title=snakemake.wildcards.corpus,
        language=snakemake.params.language,
    )
