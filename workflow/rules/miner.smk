rule find_sightings:
    """Phrases that could expand a short form, and the default extractor's definitions, in one shard."""
    input:
        unpack(stage_inputs("find_sightings")),
    output:
        **stage_outputs("find_sightings"),
    log:
        "results/{corpus}/logs/find_sightings.{shard}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        language=of_corpus("language"),
        code=stage_code("find_sightings"),
    script:
        "../scripts/run_stage.py"


rule merge_sightings:
    """One row for each proposed pair."""
    input:
        unpack(stage_inputs("merge_sightings")),
    output:
        **stage_outputs("merge_sightings"),
    log:
        "results/{corpus}/logs/merge_sightings.log",
    conda:
        ENVIRONMENT
    threads: batch_threads
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        max_per_short=settings.extended.max_per_short,
        code=stage_code("merge_sightings"),
    script:
        "../scripts/run_stage.py"


rule build_extended_features:
    """Each proposal's features and variants; with the embeddings, if the corpus has gold."""
    input:
        unpack(stage_inputs("build_extended_features")),
        unpack(
            if_evaluated(
                vocabulary="results/{corpus}/vocabulary.parquet",
                cbow="results/{corpus}/embeddings/cbow.npy",
                lsa="results/{corpus}/embeddings/lsa.npy",
            )
        ),
    output:
        **stage_outputs("build_extended_features"),
    log:
        "results/{corpus}/logs/build_extended_features.log",
    conda:
        ENVIRONMENT
    threads: batch_threads
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        language=of_corpus("language"),
        code=stage_code("build_extended_features"),
    script:
        "../scripts/run_stage.py"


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
        mem_mb=memory,
        runtime=minutes,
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
        mem_mb=memory,
        runtime=minutes,
    params:
        settings=only(settings.extended, "from_shipped", "max_pairs"),
        seed=settings.seed,
        code=code("train_extended"),
    script:
        "../scripts/train_extended.py"


rule score_entries:
    """The entries, with their variants and evidence, after the review."""
    input:
        unpack(stage_inputs("score_entries")),
        unpack(if_evaluated(scorer="results/{corpus}/models/final/extended.npz")),
        reviews=review_sheets,
    output:
        **stage_outputs("score_entries"),
    log:
        "results/{corpus}/logs/score_entries.log",
    conda:
        ENVIRONMENT
    threads: batch_threads
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        language=of_corpus("language"),
        min_score=settings.dictionary.min_score,
        code=stage_code("score_entries"),
    script:
        "../scripts/run_stage.py"
