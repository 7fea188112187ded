rule build_dictionary:
    """The dictionary with each meaning's share, and the undefined short forms with their suggestions."""
    input:
        unpack(stage_inputs("build_dictionary")),
        reviews=review_sheets,
        references=reference_inputs,
    output:
        **stage_outputs("build_dictionary"),
    log:
        "results/{corpus}/logs/build_dictionary.log",
    conda:
        ENVIRONMENT
    threads: batch_threads
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        language=of_corpus("language"),
        references=references,
        general=settings.dictionary.general,
        code=stage_code("build_dictionary"),
    script:
        "../scripts/run_stage.py"


rule write_glossary:
    """The dictionary as a page to search and read."""
    input:
        unpack(stage_inputs("write_glossary")),
    output:
        **stage_outputs(
            "write_glossary",
            lambda page: report(
                page, caption="../report/glossary.rst", category="Glossaries", labels={"corpus": "{corpus}"}
            ),
        ),
    log:
        "results/{corpus}/logs/write_glossary.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        language=of_corpus("language"),
        code=stage_code("write_glossary"),
    script:
        "../scripts/run_stage.py"
