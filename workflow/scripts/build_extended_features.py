from abbrmine.miner.features.table import Embeddings, build_extended_features
from abbrmine.pipeline.job import job

with job(snakemake):
    given = snakemake.input
    embeddings = Embeddings(given.vocabulary, given.cbow, given.lsa) if given.get("cbow") else None
    build_extended_features(
        given.proposals,
        given.counts,
        snakemake.output.features,
        language=snakemake.params.language,
        embeddings=embeddings,
        threads=snakemake.threads,
    )
