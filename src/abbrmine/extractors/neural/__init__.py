"""Our extractor: find the sites where a definition may stand, list the spans beside each, and let a network choose."""
