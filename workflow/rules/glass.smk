rule find_mentions:
    """Schwartz-Hearst and Candidate System 2 over one shard."""
    input:
        tokens="results/{corpus}/tokens/{shard}.parquet",
    output:
        mentions="results/{corpus}/mentions/{shard}.parquet",
    log:
        "results/{corpus}/logs/find_mentions.{shard}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        settings=only(settings.candidates, "passage_words", "near_similarity", "far_similarity"),
        code=code("find_mentions"),
    script:
        "../scripts/find_mentions.py"


rule merge_mentions:
    """One row for each candidate pair, with both generators' scores."""
    input:
        mentions=each_shard("results/{corpus}/mentions/{shard}.parquet"),
    output:
        candidates="results/{corpus}/candidates.parquet",
    log:
        "results/{corpus}/logs/merge_mentions.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        settings=only(settings.candidates, "threshold", "max_per_short"),
        code=code("merge_mentions"),
    script:
        "../scripts/merge_mentions.py"


rule build_features:
    """Each candidate's scores, similarities and counts."""
    input:
        candidates="results/{corpus}/candidates.parquet",
        counts="results/{corpus}/counts/candidates.npz",
        vocabulary="results/{corpus}/vocabulary.parquet",
        cbow="results/{corpus}/embeddings/cbow.npy",
        lsa="results/{corpus}/embeddings/lsa.npy",
    output:
        features="results/{corpus}/features.parquet",
    log:
        "results/{corpus}/logs/build_features.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        language=of_corpus("language"),
        code=code("build_features"),
    script:
        "../scripts/build_features.py"


rule label_candidates:
    """The candidates that the gold can judge, with their labels and folds."""
    input:
        features="results/{corpus}/features.parquet",
        gold="results/{corpus}/gold.parquet",
        cooccurring="results/{corpus}/gold/cooccurring.parquet",
    output:
        labels="results/{corpus}/labels.parquet",
    log:
        "results/{corpus}/logs/label_candidates.log",
    conda:
        ENVIRONMENT
    threads: batch_threads
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        code=code("label_candidates"),
    script:
        "../scripts/label_candidates.py"


rule train_alignment:
    """The surface similarity model, without one fold or on all the gold."""
    input:
        labels="results/{corpus}/labels.parquet",
    output:
        model="results/{corpus}/models/{model}/alignment.json",
    log:
        "results/{corpus}/logs/train_alignment.{model}.log",
    group:
        "model"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        held_out=held_out,
        language=of_corpus("language"),
        settings=only(settings.alignment),
        seed=settings.seed,
        code=code("train_alignment"),
    script:
        "../scripts/train_alignment.py"


rule train_combiners:
    """The logistic layer of each trained system, on the same rows as its alignment model."""
    input:
        labels="results/{corpus}/labels.parquet",
        alignment="results/{corpus}/models/{model}/alignment.json",
    output:
        scorer="results/{corpus}/models/{model}/scorer.json",
    log:
        "results/{corpus}/logs/train_combiners.{model}.log",
    group:
        "model"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        held_out=held_out,
        language=of_corpus("language"),
        settings=only(settings.combiner),
        code=code("train_combiners"),
    script:
        "../scripts/train_combiners.py"
