"""The limits on a song's code. It draws on the same budget of steps as the patterns that it makes."""

from livebeat.pattern.errors import LimitError, context

MAX_CALL_DEPTH = 100
MAX_ARRAY_LENGTH = 100_000
MAX_STRING_LENGTH = 200_000
MAX_MINI_CHARACTERS = 60_000  # in all of a song's strings, spaces aside: they are the slowest part to read


def spend(steps: int) -> None:
    """A step is a few operators, or one item of an array."""
    context.steps_left -= steps
    if context.steps_left < 0:
        raise LimitError("this code passes the limit on steps: does it ever end?")


def check_array_length(length: float) -> None:
    if length > MAX_ARRAY_LENGTH:
        raise LimitError(f"this array is longer than the limit of {MAX_ARRAY_LENGTH:,} items")


def spend_on_array(length: float) -> None:
    """Called before an array of this length is made."""
    check_array_length(length)
    spend(int(length))


def spend_on_string(length: int) -> None:
    if length > MAX_STRING_LENGTH:
        raise LimitError(f"this string is longer than the limit of {MAX_STRING_LENGTH:,} characters")
    spend(length // 32)
