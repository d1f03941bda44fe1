"""Ways of writing that the window and the terminal share."""

from collections.abc import Sequence


def sentence(message: str) -> str:
    """A message is written to follow a colon. This makes it stand alone."""
    return f"{capitalised(message)}."


def capitalised(message: str) -> str:
    """Unlike str.capitalize, it leaves the names in a message as they are."""
    return message[:1].upper() + message[1:]


def alternatives(names: Sequence[str]) -> str:
    """As in "a, b or c"."""
    return " or ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(max(0, int(seconds)), 60))
