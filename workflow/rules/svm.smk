rule download_labelled:
    """One of the two public sets of labelled abstracts."""
    output:
        labelled=LABELLED,
    log:
        "results/svm/logs/download_labelled.{labels}.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
    script:
        "../scripts/download_labelled.py"


rule train_svm:
    """Xu and Huang's SVM, on half of a set's documents."""
    input:
        labelled=lambda wildcards: labelled[wildcards.labels],
    output:
        model="results/svm/{labels}.model.json",
    log:
        "results/svm/logs/train_svm.{labels}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grows(1000, 600, of=labelled_megabytes),
        runtime=grows(5, 1, of=labelled_megabytes),
    params:
        settings=only(settings.svm, "inverse_penalty"),
        seed=settings.seed,
        code=code("train_svm"),
    script:
        "../scripts/train_svm.py"


rule run_experiments:
    """Precision and recall of the SVM and of the pattern baseline, within each set and across sets."""
    input:
        sets=list(labelled.values()),
        models=expand("results/svm/{labels}.model.json", labels=labelled),
    output:
        table="results/svm/experiments.tsv",
    log:
        "results/svm/logs/run_experiments.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grows(800, 10, of=labelled_megabytes),
        runtime=grows(5, 2, of=labelled_megabytes),
    params:
        names=list(labelled),
        seed=settings.seed,
        code=code("run_experiments"),
    script:
        "../scripts/run_experiments.py"
