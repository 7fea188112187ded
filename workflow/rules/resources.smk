# Each job's threads, memory and time, and the check that a run fits its machine. See docs/cluster.md.

from functools import cache

from abbrmine.pipeline.budget import RETRY, Budget, Job, default_budget_mb
from abbrmine.pipeline.corpora import with_dump_size
from abbrmine.pipeline.machine import MB
from abbrmine.pipeline.preflight import check_run, memory_shortage


def given(resource):
    """By --resources, or by a profile."""
    return workflow.global_resources.get(resource).value


local_mb = given("mem_mb") or default_budget_mb()
# The executor is chosen after the Snakefile is read. A cluster's has --jobs, which a local run may have too.
if workflow.is_main_process and workflow.nodes is None:
    workflow.register_resource("mem_mb", local_mb)


@cache
def sized(name, may_ask):
    return with_dump_size(corpora[name], settings, ask=may_ask and not Path(DOWNLOAD.format(corpus=name)).exists())


def corpus_named(name):
    """A run that is about to download asks the mirror for the dump's size. A dry run needs no network."""
    executing = workflow.executor_plugin is not None and not (workflow.dryrun or workflow.touch)
    return sized(name, executing and workflow.is_main_process)


def budget():
    """A dry run hides its executor."""
    on_cluster = workflow.non_local_exec_or_dryrun and workflow.nodes is not None
    return Budget(settings, corpus_named, given("mem_mb") if on_cluster else local_mb, given("_cores") or 1, on_cluster)


warned_of = set()


def memory(wildcards, threads, attempt, rulename):
    job = Job(rulename, dict(wildcards.items()))
    if workflow.dryrun and rulename not in warned_of and (fault := memory_shortage([job], budget())):
        warned_of.add(rulename)
        logger.warning(f"abbrmine: {fault}")
    return budget().memory_mb(job, threads, attempt)


def minutes(wildcards, threads, attempt, rulename):
    return budget().minutes(Job(rulename, dict(wildcards.items())), threads, attempt)


def threads_up_to(limit, *, gigabytes_each=0.02):
    """A small corpus cannot keep many threads busy."""

    def threads(wildcards, rulename):
        wanted = min(limit, 1 + int(corpus_named(wildcards.corpus).gigabytes / gigabytes_each))
        return budget().threads(Job(rulename, dict(wildcards.items())), wanted)

    return threads


# For the rules that share out batches of pairs. A worker gets enough of them to outweigh its start.
batch_threads = threads_up_to(16, gigabytes_each=0.2)


def grows(base, per_unit=0, *, of=lambda wildcards: 0):
    """A resource of a rule that the rehearsal does not measure."""
    return lambda wildcards, attempt: round((base + per_unit * of(wildcards)) * RETRY ** (attempt - 1))


def part_gigabytes(wildcards):
    return corpora[wildcards.corpus].gigabytes / corpora[wildcards.corpus].parts


def labelled_megabytes(wildcards):
    """A public set that is yet to be downloaded has about 3 MB."""
    return sum(Path(path).stat().st_size / MB if Path(path).exists() else 3 for path in labelled.values())


onstart:
    if workflow.is_main_process and not workflow.touch:
        if workflow.local_exec and given("mem_mb") is None:
            workflow.register_resource("mem_mb", local_mb)
            workflow.scheduler.global_resources["mem_mb"] = local_mb
        pending = list(workflow.dag.needrun_jobs())
        replaced = (Path(file) for job in pending for file in job.output)
        with stopping_at_faults():
            check_run(
                [Job(job.name, job.wildcards_dict) for job in pending],
                budget(),
                replaced_mb=sum(file.stat().st_size for file in replaced if file.is_file()) / MB,
                disk_mb=given("disk_mb"),
            )
