"""The ground truth (Glass et al., section 3), its folds, and the labels that it gives."""
