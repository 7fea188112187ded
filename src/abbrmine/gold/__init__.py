"""The ground truth (Glass et al., section 3)."""
