"""Scored proposals to entries, with their evidence, and the short forms that have none."""
