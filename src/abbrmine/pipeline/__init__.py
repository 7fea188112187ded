"""Settings, code digests, the stages that need no gold, and what the Snakefile needs."""
