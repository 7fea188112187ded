"""The one error that users are meant to see."""


class InputError(Exception):
    """Bad input. The message names the file and the remedy, and is shown without a traceback."""
