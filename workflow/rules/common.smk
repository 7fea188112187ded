# The settings, and the helpers that the rules share.

import re
import sys

from abbrmine.errors import InputError
from abbrmine.pipeline.bundle import pass_on_source
from abbrmine.pipeline.corpora import find_corpora
from abbrmine.pipeline.digest import code_digest
from abbrmine.pipeline.settings import load_settings
from abbrmine.pipeline.stages import STAGES, Each
from abbrmine.terminal import harmless

pass_on_source(Path(workflow.basedir, "src"))  # in a checkout, jobs use its code, whatever is installed
try:
    settings = load_settings(config)
    corpora = find_corpora(settings)
except InputError as error:
    typed = ["--config"] if workflow.config_settings.config else []
    sources = " or ".join(["config.yaml", *map(str, workflow.overwrite_configfiles), *typed])
    sys.exit(harmless(f"abbrmine: error in {sources}: {error}", keep="\n"))

evaluated = [name for name, corpus in corpora.items() if corpus.has_gold]

SCRIPTS = Path(workflow.basedir, "workflow", "scripts")
ENVIRONMENT = str(Path(workflow.basedir, "envs", "abbrmine.yaml"))
DOWNLOAD = str(Path(settings.download.folder, "{corpus}", f"{settings.download.date}.files.json"))
LABELLED = str(Path(settings.download.folder, "labelled", "{labels}.xml"))
FOLDS = [f"fold{number}" for number in range(3)]
LABELS = ["results/{corpus}/labels.parquet", "results/{corpus}/extended/labels.parquet"]


labelled = {
    name: LABELLED.format(labels=name) if path == "public" else path
    for name, path in settings.svm.labelled.items()
    if path
}


def dictionaries(wildcards):
    if not corpora:
        sys.exit("abbrmine: there is nothing to do. Name a Wikipedia under languages, or your files under corpora.")
    return expand("results/{corpus}/{file}", corpus=corpora, file=["dictionary.parquet", "glossary.html"])


def named(*kinds):
    return [name for name, corpus in corpora.items() if corpus.kind in kinds]


def one_of(names):
    """A wildcard constraint."""
    return "|".join(map(re.escape, names)) or "(?!)"


wildcard_constraints:
    corpus=one_of(corpora),
    labels=one_of(labelled),
    part=r"\d+",
    shard=r"\d+",
    pairs="candidates|proposals|gold",
    model=one_of([*FOLDS, "final"]),


def code(script):
    return code_digest(SCRIPTS / f"{script}.py")


def of_corpus(field):
    return lambda wildcards: getattr(corpora[wildcards.corpus], field)


def only(section, *keys):
    """Some of a section's settings, so that changing the others does not rerun the rule."""
    return section.model_dump(include=set(keys) or None)


def each_part(pattern):
    return lambda wildcards: expand(pattern, part=range(corpora[wildcards.corpus].parts), corpus=wildcards.corpus)


def each_shard(pattern):
    def paths(wildcards):
        return [pattern.format(**wildcards, shard=shard) for shard in range(corpora[wildcards.corpus].shards)]

    return paths


token_shards = each_shard("results/{corpus}/tokens/{shard}.parquet")


def stage_inputs(rule):
    """The files of a stage that `abbrmine mine` runs too."""

    def paths(pattern, wildcards):
        path = f"results/{{corpus}}/{pattern}"
        if not isinstance(pattern, Each):
            return path.format(**wildcards)
        if "{part}" in pattern:
            return each_part(path)(wildcards)
        return [path.format(**wildcards)] if STAGES[rule].is_sharded else each_shard(path)(wildcards)

    return lambda wildcards: {name: paths(pattern, wildcards) for name, pattern in STAGES[rule].inputs.items()}


def stage_outputs(rule, flag=str):
    return {name: flag(f"results/{{corpus}}/{pattern}") for name, pattern in STAGES[rule].outputs.items()}


def stage_code(rule):
    return code_digest(SCRIPTS / "run_stage.py", STAGES[rule].module)


def held_out(wildcards):
    return FOLDS.index(wildcards.model) if wildcards.model in FOLDS else None


def dump_inputs(wildcards):
    corpus = corpora[wildcards.corpus]
    if corpus.kind == "download":
        return {"download": DOWNLOAD.format(corpus=wildcards.corpus)}
    return {"files": list(filter(None, [*corpus.files, *corpus.indexes, corpus.page_props]))}


def gold_inputs(wildcards):
    corpus = corpora[wildcards.corpus]
    if corpus.gold:
        return {"file": corpus.gold}
    return {"pairs": each_part("results/{corpus}/gold/raw/{part}.parquet")(wildcards)}


def if_evaluated(**patterns):
    """Inputs that only a corpus with gold has."""
    return lambda wildcards: {
        name: pattern.format(**wildcards) for name, pattern in patterns.items() if wildcards.corpus in evaluated
    }


def training_corpora(pattern):
    return lambda wildcards: expand(pattern, corpus=dict.fromkeys([wildcards.corpus, *settings.extended.train_with]))


def review_sheets(wildcards):
    if not Path(settings.dictionary.reviews).is_dir():
        return []
    from abbrmine.miner.review.sheet import find_review  # it is slow to import

    return list(map(str, find_review(settings.dictionary.reviews, wildcards.corpus)))


def references(wildcards):
    """A corpus that is itself a reference takes only those named before it, so that none waits for itself."""
    paths, own = settings.dictionary.references, f"results/{wildcards.corpus}"
    return paths[: paths.index(own)] if own in paths else paths


def reference_inputs(wildcards):
    """One that this run makes is waited for."""
    files = []
    for path in map(Path, references(wildcards)):
        if path.parent == Path("results") and path.name in corpora:
            files += [path / "dictionary.parquet", path / "senses.parquet"]
        else:
            from abbrmine.senses.references import reference_files  # it is slow to import

            with stopping_at_faults():
                files += reference_files(path)
    return list(map(str, files))


def judged_sheet(wildcards):
    """The filled sheet lives outside results/, where no job overwrites it."""
    names = [Path(settings.judging.folder, f"{wildcards.corpus}.{suffix}") for suffix in ("tsv", "csv", "txt")]
    return [str(name) for name in names if name.is_file()]
