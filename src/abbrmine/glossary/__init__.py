"""The ranked dictionary, and what people do with it: read, review, look up and export."""

MIN_SCORE = 0.75  # of an entry, by default
