"""The whole workflow on a large synthetic wiki whose gold is known. `python -m benchmarks.rehearsal` runs it."""
