# The `run-times` directive of report/workflow.rst. It runs when the report is made, so it needs no job.
#
# Snakemake's own chart, under Statistics, has a logarithmic axis that one time of zero or less empties. Snakemake
# records such times after --touch, and for a job that a second Snakemake process ran.

from docutils import nodes
from docutils.parsers.rst import Directive, directives


class RunTimes(Directive):
    def run(self):
        from abbrmine.pipeline.run_times import chart_html, run_times  # it is slow to import

        jobs = [(job.name, job.wildcards.get("corpus", "(all)"), log) for job in workflow.dag.jobs for log in job.log]
        return [nodes.raw(text=chart_html(run_times(jobs)), format="html")]


directives.register_directive("run-times", RunTimes)
