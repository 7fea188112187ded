"""A finished dictionary, and what people do with it: look up, read and export."""
