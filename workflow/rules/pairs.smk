rule build_vocabulary:
    """The words that get vectors."""
    input:
        tokens=token_shards,
    output:
        vocabulary="results/{corpus}/vocabulary.parquet",
    log:
        "results/{corpus}/logs/build_vocabulary.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        settings=only(settings.vocabulary),
        code=code("build_vocabulary"),
    script:
        "../scripts/build_vocabulary.py"


rule train_cbow:
    """Word vectors for near-synonymy: word2vec's continuous bag of words."""
    input:
        tokens=token_shards,
        vocabulary="results/{corpus}/vocabulary.parquet",
    output:
        vectors="results/{corpus}/embeddings/cbow.npy",
    log:
        "results/{corpus}/logs/train_cbow.log",
    conda:
        ENVIRONMENT
    threads: threads_up_to(settings.cbow.threads)
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        settings=only(settings.cbow, "dimensions", "window", "epochs"),
        seed=settings.seed,
        code=code("train_cbow"),
    script:
        "../scripts/train_cbow.py"


rule train_lsa:
    """Word vectors for topical relatedness: truncated SVD of the term-by-document matrix."""
    input:
        tokens=token_shards,
        vocabulary="results/{corpus}/vocabulary.parquet",
    output:
        vectors="results/{corpus}/embeddings/lsa.npy",
    log:
        "results/{corpus}/logs/train_lsa.log",
    conda:
        ENVIRONMENT
    threads: threads_up_to(4)
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        settings=only(settings.lsa),
        seed=settings.seed,
        code=code("train_lsa"),
    script:
        "../scripts/train_lsa.py"
