rule build_dictionary:
    """The ranked dictionary, with variants and evidence."""
    input:
        unpack(scorer_inputs),
        candidates="results/{corpus}/candidates.parquet",
        counts="results/{corpus}/counts/candidates.npz",
        documents=document_parts,
    output:
        dictionary="results/{corpus}/dictionary.parquet",
    log:
        "results/{corpus}/logs/build_dictionary.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grows(1000, 200),
        runtime=grows(5, 2.5),
    params:
        language=of_corpus("language"),
        settings=only(settings.dictionary),
        code=code("build_dictionary"),
    script:
        "../scripts/build_dictionary.py"
