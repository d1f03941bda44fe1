"""Ways of writing that the window and the terminal share."""


def sentence(message: str) -> str:
    """A message is written to follow a colon. This makes it stand alone."""
    return f"{capitalised(message)}."


def capitalised(message: str) -> str:
    """Unlike str.capitalize, it leaves the names in a message as they are."""
    return message[:1].upper() + message[1:]


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(max(0, int(seconds)), 60))
