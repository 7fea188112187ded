rule export_sample:
    """Apparent false positives from each range of recall, as a sheet to judge."""
    input:
        predictions="results/{corpus}/predictions.parquet",
        labels=LABELS,
    output:
        sheet="results/{corpus}/judging/sample.tsv",
    log:
        "results/{corpus}/logs/export_sample.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        settings=only(settings.judging, "systems", "levels", "pairs_per_level"),
        code=code("export_sample"),
    script:
        "../scripts/export_sample.py"


rule correct_curve:
    """Precision corrected by the verdicts in the filled sheet."""
    input:
        predictions="results/{corpus}/predictions.parquet",
        labels=LABELS,
        cooccurring="results/{corpus}/gold/cooccurring.parquet",
        sheets=judged_sheet,
    output:
        table="results/{corpus}/judging/corrected.tsv",
    log:
        "results/{corpus}/logs/correct_curve.log",
    group:
        "judging"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        settings=only(settings.judging, "systems", "levels", "pairs_per_level"),
        folder=settings.judging.folder,
        code=code("correct_curve"),
    script:
        "../scripts/correct_curve.py"


rule plot_corrected:
    """The paper's Figure 5."""
    input:
        table="results/{corpus}/judging/corrected.tsv",
    output:
        plot="results/{corpus}/judging/corrected.png",
    log:
        "results/{corpus}/logs/plot_corrected.log",
    group:
        "judging"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        code=code("plot_corrected"),
    script:
        "../scripts/plot_corrected.py"
