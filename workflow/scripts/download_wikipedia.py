from abbrmine.download.wikipedia import download_wikipedia
from abbrmine.pipeline.job import job
from abbrmine.pipeline.settings import load_settings

with job(snakemake):
    settings = load_settings(snakemake.config).download
    download_wikipedia(snakemake.wildcards.corpus, snakemake.output.files, **settings.model_dump())
