rule download_wikipedia:
    """A dump, its index and its page properties. It has no params, so that no change of code or setting fetches them again."""
    output:
        files=DOWNLOAD,
    log:
        "results/{corpus}/logs/download_wikipedia.log",
    wildcard_constraints:
        corpus=one_of(named("download")),
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
        connections=1,
    script:
        "../scripts/download_wikipedia.py"
