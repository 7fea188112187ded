"""`abbrmine mine`: the stages of the workflow that need no gold, without Snakemake."""
