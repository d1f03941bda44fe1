import time


def wait_until(condition, seconds=90):
    """Returns the condition's first true value. The limit is generous, for a loaded machine."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.005)
    return value
