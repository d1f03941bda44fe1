"""Curves of time. Nothing here counts frames."""

import math


def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    return min(high, max(low, value))


def ease_out(share: float) -> float:
    """Runs from 0 to 1, quickly at first."""
    return 1 - (1 - clamp(share)) ** 3


def fade(age: float, seconds: float) -> float:
    """1 when something happens, falling to 0 after `seconds`; 0 before it."""
    return (1 - age / seconds) ** 2 if 0 <= age < seconds else 0.0


def pulse(beat: float) -> float:
    """1 on each beat, falling to 0 by the next."""
    return (1 - beat % 1) ** 3


class Glide:
    """A number that closes in on its target, at the same pace at any frame rate."""

    def __init__(self, seconds: float = 0.06) -> None:
        self._seconds = seconds  # in which the gap falls to 1/e
        self._last: tuple[float, float] | None = None

    def toward(self, target: float, now: float) -> float:
        value, then = self._last or (target, now)
        value = target + (value - target) * math.exp(-abs(now - then) / self._seconds)
        self._last = value, now
        return value
