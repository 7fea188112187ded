from abbrmine.pipeline.job import job
from abbrmine.readers.importing import import_documents

with job(snakemake):
    import_documents(
        snakemake.input.files,
        snakemake.output.documents,
        snakemake.output.counts,
        language=snakemake.params.language,
        text_column=snakemake.params.text_column,
        strict=snakemake.params.strict,
    )
