"""Our system, `extended`, in the order that it runs: proposals, features, ranker, confidence, entries, review."""

MIN_SCORE = 0.75  # of an entry, by default
MAX_PER_SHORT = 150  # proposed expansions of one short form, by default
