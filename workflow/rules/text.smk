rule tokenise:
    """One shard of the corpus as integer ids. Every later scan reads these."""
    input:
        unpack(stage_inputs("tokenise")),
    output:
        **stage_outputs("tokenise"),
    log:
        "results/{corpus}/logs/tokenise.{shard}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        language=of_corpus("language"),
        shards=of_corpus("shards"),
        source=of_corpus("source"),
        code=stage_code("tokenise"),
    script:
        "../scripts/run_stage.py"


rule index_pairs:
    """Hash tries of the forms of the candidates, the proposals or the gold."""
    input:
        unpack(stage_inputs("index_pairs")),
    output:
        **stage_outputs("index_pairs", temp),
    log:
        "results/{corpus}/logs/index_pairs.{pairs}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        code=stage_code("index_pairs"),
    script:
        "../scripts/run_stage.py"


rule count_shard:
    """Occurrences and co-occurrences in one shard. The gold has a scan of its own."""
    input:
        unpack(stage_inputs("count_shard")),
    output:
        **stage_outputs("count_shard", temp),
    log:
        "results/{corpus}/logs/count_shard.{pairs}.{shard}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        code=stage_code("count_shard"),
    script:
        "../scripts/run_stage.py"


rule sum_counts:
    """The shards' counts added up."""
    input:
        unpack(stage_inputs("sum_counts")),
    output:
        **stage_outputs("sum_counts"),
    log:
        "results/{corpus}/logs/sum_counts.{pairs}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        code=stage_code("sum_counts"),
    script:
        "../scripts/run_stage.py"
