"""Glass et al. as published: candidates, features, the alignment model and the combiner."""
