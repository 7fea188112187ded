rule index_entries:
    """The entries' long forms, as arrays that all shards' jobs share."""
    input:
        unpack(stage_inputs("index_entries")),
    output:
        **stage_outputs("index_entries", temp),
    log:
        "results/{corpus}/logs/index_entries.log",
    conda:
        ENVIRONMENT
    threads: batch_threads
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        code=stage_code("index_entries"),
    script:
        "../scripts/run_stage.py"


rule find_uses:
    """Each short form's uses in one shard's documents, with their contexts."""
    input:
        unpack(stage_inputs("find_uses")),
    output:
        **stage_outputs("find_uses"),
    log:
        "results/{corpus}/logs/find_uses.{shard}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        language=of_corpus("language"),
        code=stage_code("find_uses"),
    script:
        "../scripts/run_stage.py"


rule assign_senses:
    """Each meaning's profile, and every use assigned to a meaning or to none."""
    input:
        unpack(stage_inputs("assign_senses")),
    output:
        **stage_outputs("assign_senses"),
    log:
        "results/{corpus}/logs/assign_senses.log",
    conda:
        ENVIRONMENT
    threads: batch_threads
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        code=stage_code("assign_senses"),
    script:
        "../scripts/run_stage.py"
