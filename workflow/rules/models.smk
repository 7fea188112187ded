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
        mem_mb=grows(800, 10, per_worker=80),
        runtime=grows(5, 0.2),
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
        mem_mb=grows(1500, 60),
        runtime=grows(5, 0.2),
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
        mem_mb=grows(1000, 80),
        runtime=grows(5, 0.5),
    params:
        held_out=held_out,
        language=of_corpus("language"),
        settings=only(settings.combiner),
        code=code("train_combiners"),
    script:
        "../scripts/train_combiners.py"


rule predict:
    """Every system's out-of-fold score for every candidate."""
    input:
        features="results/{corpus}/features.parquet",
        scorers=expand("results/{{corpus}}/models/{model}/scorer.json", model=FOLDS),
        extended_features="results/{corpus}/extended/features.parquet",
        extended_scorers=expand("results/{{corpus}}/models/{model}/extended.npz", model=FOLDS),
    output:
        predictions="results/{corpus}/predictions.parquet",
    log:
        "results/{corpus}/logs/predict.log",
    group:
        "evaluation"
    conda:
        ENVIRONMENT
    threads: batch_threads
    resources:
        mem_mb=grows(1000, per_worker=200),
        runtime=grows(5, 3),
    params:
        language=of_corpus("language"),
        code=code("predict"),
    script:
        "../scripts/predict.py"
