"""Fetching dumps from Wikimedia or a mirror."""
