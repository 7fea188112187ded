rule find_sightings:
    """Phrases that could expand a short form, and the default extractor's definitions, in one shard."""
    input:
        tokens="results/{corpus}/tokens/{shard}.parquet",
    output:
        sightings="results/{corpus}/extended/sightings/{shard}.parquet",
    log:
        "results/{corpus}/logs/find_sightings.{shard}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grows(1500),
        runtime=grows(5, 12),
    params:
        language=of_corpus("language"),
        code=code("find_sightings"),
    script:
        "../scripts/find_sightings.py"


rule merge_sightings:
    """One row for each proposed pair."""
    input:
        sightings=each_shard("results/{corpus}/extended/sightings/{shard}.parquet"),
    output:
        proposals="results/{corpus}/proposals.parquet",
    log:
        "results/{corpus}/logs/merge_sightings.log",
    conda:
        ENVIRONMENT
    threads: batch_threads
    resources:
        mem_mb=grows(1800, per_worker=400),
        runtime=grows(5, 2),
    params:
        settings=only(settings.extended, "max_per_short"),
        code=code("merge_sightings"),
    script:
        "../scripts/merge_sightings.py"


rule build_extended_features:
    """Each proposal's features and variants; with the embeddings, if the corpus has gold."""
    input:
        unpack(
            if_evaluated(
                vocabulary="results/{corpus}/vocabulary.parquet",
                cbow="results/{corpus}/embeddings/cbow.npy",
                lsa="results/{corpus}/embeddings/lsa.npy",
            )
        ),
        proposals="results/{corpus}/proposals.parquet",
        counts="results/{corpus}/counts/proposals.npz",
    output:
        features="results/{corpus}/extended/features.parquet",
    log:
        "results/{corpus}/logs/build_extended_features.log",
    conda:
        ENVIRONMENT
    threads: batch_threads
    resources:
        mem_mb=vectors(1.5, settings.cbow.dimensions + settings.lsa.dimensions, per_worker=300),
        runtime=grows(5, 4),
    params:
        language=of_corpus("language"),
        code=code("build_extended_features"),
    script:
        "../scripts/build_extended_features.py"


rule label_proposals:
    """The proposals that the gold can judge, with their labels and folds."""
    input:
        features="results/{corpus}/extended/features.parquet",
        gold="results/{corpus}/gold.parquet",
        cooccurring="results/{corpus}/gold/cooccurring.parquet",
    output:
        labels="results/{corpus}/extended/labels.parquet",
    log:
        "results/{corpus}/logs/label_proposals.log",
    conda:
        ENVIRONMENT
    threads: batch_threads
    resources:
        mem_mb=grows(800, 10, per_worker=80),
        runtime=grows(5, 0.6),
    params:
        code=code("label_proposals"),
    script:
        "../scripts/label_proposals.py"


rule train_extended:
    """The boosted trees of each fold and the final ones, in one job because reading the rows is most of the work."""
    input:
        features=training_corpora("results/{corpus}/extended/features.parquet"),
        labels=training_corpora("results/{corpus}/extended/labels.parquet"),
    output:
        **{model: f"results/{{corpus}}/models/{model}/extended.npz" for model in [*FOLDS, "final"]},
    log:
        "results/{corpus}/logs/train_extended.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grows(2500, 60),
        runtime=grows(15, 0.5),
    params:
        settings=only(settings.extended, "from_shipped", "max_pairs"),
        seed=settings.seed,
        code=code("train_extended"),
    script:
        "../scripts/train_extended.py"
