"""Folds, the alignment model and the logistic combiner (Glass et al., sections 4.2 and 5)."""
