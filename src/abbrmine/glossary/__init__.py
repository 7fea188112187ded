"""The ranked dictionary, with its evidence."""
