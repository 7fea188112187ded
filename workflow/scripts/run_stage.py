from abbrmine.pipeline.job import job
from abbrmine.pipeline.stages import STAGES

with job(snakemake):
    wildcards = snakemake.wildcards
    place = {"shard": int(wildcards.get("shard", 0)), "table": wildcards.get("pairs"), "title": wildcards.corpus}
    files = dict(snakemake.input.items()) | dict(snakemake.output.items())
    files.pop("references", None)  # these are their files; the params name them as the user did
    given = {"reviews": files.pop("reviews", []), "threads": snakemake.threads}
    STAGES[snakemake.rule].run(files, place | given | dict(snakemake.params.items()))
