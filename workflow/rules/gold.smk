rule build_gold:
    """The pairs that pass the five filters, from the dump or from the user's file."""
    input:
        unpack(gold_inputs),
    output:
        gold="results/{corpus}/gold.parquet",
        counts="results/{corpus}/gold/filtered.json",
    log:
        "results/{corpus}/logs/build_gold.log",
    wildcard_constraints:
        corpus=one_of(evaluated),
    group:
        "gold"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        sources=lambda wildcards: None if corpora[wildcards.corpus].gold else corpora[wildcards.corpus].gold_sources,
        code_pages=of_corpus("code_pages"),
        code=code("build_gold"),
    script:
        "../scripts/build_gold.py"


rule export_gold:
    """The gold as TSV: the paper's other product."""
    input:
        gold="results/{corpus}/gold.parquet",
    output:
        tsv=report(
            "results/{corpus}/gold.tsv", caption="../report/gold.rst", category="Gold", labels={"corpus": "{corpus}"}
        ),
    log:
        "results/{corpus}/logs/export_gold.log",
    group:
        "gold"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        code=code("export_gold"),
    script:
        "../scripts/export_gold.py"


rule keep_cooccurring:
    """The gold pairs whose forms share a document."""
    input:
        gold="results/{corpus}/gold.parquet",
        counts="results/{corpus}/counts/gold.npz",
    output:
        gold="results/{corpus}/gold/cooccurring.parquet",
    log:
        "results/{corpus}/logs/keep_cooccurring.log",
    group:
        "gold_statistics"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        code=code("keep_cooccurring"),
    script:
        "../scripts/keep_cooccurring.py"


rule gold_statistics:
    """A row of Table 1, and a count of all that was left out."""
    input:
        gold="results/{corpus}/gold.parquet",
        cooccurring="results/{corpus}/gold/cooccurring.parquet",
        pages=each_part("results/{corpus}/documents/{part}.json"),
        filtered="results/{corpus}/gold/filtered.json",
    output:
        statistics="results/{corpus}/gold/statistics.json",
    log:
        "results/{corpus}/logs/gold_statistics.log",
    group:
        "gold_statistics"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        code=code("gold_statistics"),
    script:
        "../scripts/gold_statistics.py"
