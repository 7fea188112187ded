rule build_dictionary:
    """The ranked dictionary, with variants and evidence, and the short forms that it lacks."""
    input:
        unpack(if_evaluated(scorer="results/{corpus}/models/final/extended.npz")),
        documents=document_parts,
        tokens=token_shards,
        proposals="results/{corpus}/proposals.parquet",
        counts="results/{corpus}/counts/proposals.npz",
        features="results/{corpus}/extended/features.parquet",
        reviews=review_sheets,
    output:
        dictionary="results/{corpus}/dictionary.parquet",
        undefined="results/{corpus}/undefined.parquet",
    log:
        "results/{corpus}/logs/build_dictionary.log",
    conda:
        ENVIRONMENT
    threads: batch_threads
    resources:
        mem_mb=grows(1200, 400, per_worker=350),
        runtime=grows(5, 4),
    params:
        language=of_corpus("language"),
        settings=only(settings.dictionary, "min_score"),
        code=code("build_dictionary"),
    script:
        "../scripts/build_dictionary.py"


rule write_glossary:
    """The dictionary as a page to search and read."""
    input:
        dictionary="results/{corpus}/dictionary.parquet",
        undefined="results/{corpus}/undefined.parquet",
    output:
        page="results/{corpus}/glossary.html",
    log:
        "results/{corpus}/logs/write_glossary.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grows(1000, 20),
        runtime=grows(10),
    params:
        language=of_corpus("language"),
        code=code("write_glossary"),
    script:
        "../scripts/write_glossary.py"
