rule tokenise:
    """One shard of the corpus as integer ids. Every later scan reads these."""
    input:
        documents=document_parts,
    output:
        tokens="results/{corpus}/tokens/{shard}.parquet",
    log:
        "results/{corpus}/logs/tokenise.{shard}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grows(1200),
        runtime=grows(5, 12),
    params:
        language=of_corpus("language"),
        shards=of_corpus("shards"),
        source=of_corpus("source"),
        code=code("tokenise"),
    script:
        "../scripts/tokenise.py"


rule index_pairs:
    """Hash tries of the forms of the candidates, the proposals or the gold."""
    input:
        pairs="results/{corpus}/{pairs}.parquet",
    output:
        index=temp("results/{corpus}/counts/{pairs}/index.npz"),
    log:
        "results/{corpus}/logs/index_pairs.{pairs}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grows(800, 350),
        runtime=grows(5, 0.3),
    params:
        code=code("index_pairs"),
    script:
        "../scripts/index_pairs.py"


rule count_shard:
    """Occurrences and co-occurrences in one shard. The gold has a scan of its own."""
    input:
        index="results/{corpus}/counts/{pairs}/index.npz",
        tokens="results/{corpus}/tokens/{shard}.parquet",
    output:
        counts=temp("results/{corpus}/counts/{pairs}/{shard}.npz"),
    log:
        "results/{corpus}/logs/count_shard.{pairs}.{shard}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grows(900, 250, of=whole_corpus),
        runtime=grows(5, 4),
    params:
        code=code("count_shard"),
    script:
        "../scripts/count_shard.py"


rule sum_counts:
    """The shards' counts added up."""
    input:
        shards=each_shard("results/{corpus}/counts/{pairs}/{shard}.npz"),
    output:
        counts="results/{corpus}/counts/{pairs}.npz",
    log:
        "results/{corpus}/logs/sum_counts.{pairs}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grows(600, 100),
        runtime=grows(5, 0.2),
    params:
        code=code("sum_counts"),
    script:
        "../scripts/sum_counts.py"
