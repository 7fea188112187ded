"""The `extended` system's scorer: gradient-boosted trees, shipped, and adapted to a corpus that has gold."""
