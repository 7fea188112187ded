"""Pages, wrapped lines and tables, as a line for each paragraph."""
