from pathlib import Path

from abbrmine.download.wikipedia import download_wikipedia
from abbrmine.pipeline.job import job
from abbrmine.pipeline.settings import load_settings

with job(snakemake):
    settings = load_settings(snakemake.config).download
    # Snakemake opens a log for each run, named by its start. The last one therefore names this run to all its jobs.
    occasion = max((log.name for log in Path(".snakemake", "log").glob("*.log")), default=None)
    download_wikipedia(
        snakemake.wildcards.corpus,
        snakemake.output.files,
        occasion=occasion,
        **settings.model_dump(exclude={"gigabytes"}),
    )
