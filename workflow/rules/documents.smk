rule plan_dump:
    """Each parsing job's byte ranges, and the ids of the disambiguation pages."""
    input:
        unpack(dump_inputs),
    output:
        plan="results/{corpus}/documents/plan.json",
    log:
        "results/{corpus}/logs/plan_dump.log",
    wildcard_constraints:
        corpus=one_of(named("download", "dump")),
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        files=of_corpus("files"),
        indexes=of_corpus("indexes"),
        page_props=of_corpus("page_props"),
        parts=of_corpus("parts"),
        code=code("plan_dump"),
    script:
        "../scripts/plan_dump.py"


rule parse_dump:
    """Articles' visible text, and the raw pairs of redirects, disambiguation pages and links."""
    input:
        plan="results/{corpus}/documents/plan.json",
    output:
        documents="results/{corpus}/documents/{part}.parquet",
        pairs="results/{corpus}/gold/raw/{part}.parquet",
        counts="results/{corpus}/documents/{part}.json",
    log:
        "results/{corpus}/logs/parse_dump.{part}.log",
    wildcard_constraints:
        corpus=one_of(named("download", "dump")),
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        language=of_corpus("language"),
        code=code("parse_dump"),
    script:
        "../scripts/parse_dump.py"


rule import_documents:
    """Users' files, in any format, as part of the documents table."""
    input:
        files=lambda wildcards: corpora[wildcards.corpus].files_of(int(wildcards.part)),
    output:
        documents="results/{corpus}/documents/{part}.parquet",
        counts="results/{corpus}/documents/{part}.json",
    log:
        "results/{corpus}/logs/import_documents.{part}.log",
    wildcard_constraints:
        corpus=one_of(named("documents")),
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grows(450),
        runtime=grows(10, 10, of=part_gigabytes),
    params:
        language=of_corpus("language"),
        text_column=of_corpus("text_column"),
        strict=of_corpus("strict"),
        code=code("import_documents"),
    script:
        "../scripts/import_documents.py"
