"""Fitting and testing the extractors on labelled text."""
