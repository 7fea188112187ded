"""Xu and Huang, "Using SVM to Extract Acronyms from Text", and the pattern baseline that they compare it with."""
