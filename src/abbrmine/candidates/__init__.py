"""Pairs proposed from the whole corpus (Glass et al., section 4)."""
