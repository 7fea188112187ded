from abbrmine.download.labelled import download_labelled
from abbrmine.pipeline.job import job
from abbrmine.pipeline.settings import load_settings

with job(snakemake):
    settings = load_settings(snakemake.config)
    patience = settings.download.model_dump(include={"retries", "backoff"})
    download_labelled(snakemake.wildcards.labels, snakemake.output.labelled, mirror=settings.svm.mirror, **patience)
