"""The kind of error that is shown as a message and never as a traceback."""


class UserError(Exception):
    """A song, a file or the machine is at fault, not livebeat. The text says what is wrong, in full."""
