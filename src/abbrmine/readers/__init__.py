"""Users' files to documents: a module for each format."""
