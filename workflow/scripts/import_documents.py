from abbrmine.documents.importing import import_documents
from abbrmine.runner.job import job

with job(snakemake):
    import_documents(
        snakemake.input.files,
        snakemake.output.documents,
        snakemake.output.counts,
        language=snakemake.params.language,
        text_column=snakemake.params.text_column,
        strict=snakemake.params.strict,
    )
