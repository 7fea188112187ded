from abbrmine.pipeline.job import job
from abbrmine.storage.files import read_json
from abbrmine.wiki.pieces import plan_dump

with job(snakemake):
    files, page_props = (
        list(zip(snakemake.params.files, snakemake.params.indexes, strict=True)),
        snakemake.params.page_props,
    )
    if listing := snakemake.input.get("download"):
        download = read_json(listing, "download")
        files, page_props = download["files"], download["page_props"]
    plan_dump(files, page_props, snakemake.output.plan, parts=snakemake.params.parts)
