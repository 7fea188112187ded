"""A reviewer's verdicts: their file, reading it, and applying them."""
