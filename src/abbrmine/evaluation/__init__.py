"""Curves, areas, significance and sampled precision (Glass et al., sections 5 and 6)."""
