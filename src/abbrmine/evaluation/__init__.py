"""Predictions, curves, significance and tables (Glass et al., sections 5 and 6), and Xu and Huang's experiments."""
