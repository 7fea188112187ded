"""Definitions inside one document."""
