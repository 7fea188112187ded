"""Compilation of hot loops, and the one pool of processes."""
