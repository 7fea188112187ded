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
        mem_mb=grows(1200),
        runtime=grows(5, 8),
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
        mem_mb=grows(1200),
        runtime=grows(5, 0.5),
    params:
        settings=only(settings.candidates, "threshold", "max_per_short"),
        code=code("merge_mentions"),
    script:
        "../scripts/merge_mentions.py"
