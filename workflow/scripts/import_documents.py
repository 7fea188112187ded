from abbrmine.documents.importing import import_documents
from abbrmine.runner.job import job

with job(snakemake):
    import_documents(
        snakemake.input.files, snakemake.output.documents, snakemake.output.counts, snakemake.params.code_pages
    )
