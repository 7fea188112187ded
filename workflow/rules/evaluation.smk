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
        mem_mb=memory,
        runtime=minutes,
    params:
        language=of_corpus("language"),
        code=code("predict"),
    script:
        "../scripts/predict.py"


rule evaluate:
    """Curves, areas, intervals and permutation tests."""
    input:
        predictions="results/{corpus}/predictions.parquet",
        labels=LABELS,
        cooccurring="results/{corpus}/gold/cooccurring.parquet",
    output:
        auc="results/{corpus}/auc.tsv",
        curves="results/{corpus}/curves.parquet",
    log:
        "results/{corpus}/logs/evaluate.log",
    group:
        "evaluation"
    conda:
        ENVIRONMENT
    threads: batch_threads
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        settings=only(settings.evaluation),
        seed=settings.seed,
        code=code("evaluate"),
    script:
        "../scripts/evaluate.py"


rule plot_curves:
    """Every system's curve."""
    input:
        curves="results/{corpus}/curves.parquet",
        auc="results/{corpus}/auc.tsv",
    output:
        plot=report(
            "results/{corpus}/curves.png",
            caption="../report/curves.rst",
            category="Curves",
            labels={"corpus": "{corpus}"},
        ),
    log:
        "results/{corpus}/logs/plot_curves.log",
    group:
        "evaluation"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        code=code("plot_curves"),
    script:
        "../scripts/plot_curves.py"


rule join_auc:
    """All corpora's areas in one table."""
    input:
        tables=expand("results/{corpus}/auc.tsv", corpus=evaluated),
    output:
        table=report(
            "results/auc.tsv", caption="../report/auc.rst", category="Tables", labels={"table": "Areas, as TSV"}
        ),
    log:
        "results/logs/join_auc.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        code=code("join_auc"),
    script:
        "../scripts/join_auc.py"


rule join_gold_statistics:
    """The paper's Table 1."""
    input:
        statistics=expand("results/{corpus}/gold/statistics.json", corpus=evaluated),
    output:
        table="results/gold_statistics.tsv",
    log:
        "results/logs/join_gold_statistics.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        corpora=evaluated,
        code=code("join_gold_statistics"),
    script:
        "../scripts/join_gold_statistics.py"


rule write_tables:
    """The paper's Tables 1 and 2, for reading."""
    input:
        auc="results/auc.tsv",
        gold="results/gold_statistics.tsv",
        scorers=expand("results/{corpus}/models/{model}/scorer.json", corpus=evaluated, model=FOLDS),
    output:
        markdown="results/auc.md",
        html=report(
            "results/auc.html", caption="../report/auc.rst", category="Tables", labels={"table": "Tables 1 and 2"}
        ),
    log:
        "results/logs/write_tables.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        code=code("write_tables"),
    script:
        "../scripts/write_tables.py"
