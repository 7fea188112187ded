from abbrmine.glossary.dictionary import build_dictionary
from abbrmine.runner.job import job

with job(snakemake):
    build_dictionary(
        snakemake.input.candidates,
        snakemake.input.counts,
        snakemake.input.documents,
        snakemake.output.dictionary,
        features=snakemake.input.get("features"),
        scorer=snakemake.input.get("scorer"),
        language=snakemake.params.language,
        **snakemake.params.settings,
    )
