"""Euclidean rhythms: pulses spread as evenly as they can be over a number of steps."""

from typing import Any

from livebeat.pattern.combine import combine_right
from livebeat.pattern.concat import in_turn
from livebeat.pattern.core import SILENCE, Pattern, pure
from livebeat.pattern.errors import PatternError, spend
from livebeat.pattern.values import count, finite

_PULSE = pure(True)


def spread(pulses: Any, steps: Any, rotation: Any = 0) -> list[bool]:
    """Bjorklund's algorithm. A negative number of pulses swaps pulses and rests."""
    pulses, steps = count(pulses, "the number of pulses"), count(steps, "the number of steps")
    if abs(pulses) > steps:
        raise PatternError(f"{abs(pulses)} pulses do not fit in {steps} steps")
    spend(steps)
    front, front_count, back, back_count = [pulses >= 0], abs(pulses), [pulses < 0], steps - abs(pulses)
    while min(front_count, back_count) > 1:
        if front_count > back_count:
            front, front_count, back, back_count = front + back, back_count, front, front_count - back_count
        else:
            front, back_count = front + back, back_count - front_count
    rhythm = front * front_count + back * back_count
    cut = -int(finite(rotation))
    return rhythm[cut:] + rhythm[:cut]


def on_pulses(pattern: Pattern, rhythm: list[bool]) -> Pattern:
    pulses = in_turn([(_PULSE if pulse else SILENCE, 1, 1) for pulse in rhythm], 1)
    return combine_right(pattern, pulses, lambda value, _: value)


def euclid(pattern: Pattern, pulses: Any, steps: Any, rotation: Any = 0) -> Pattern:
    return on_pulses(pattern, spread(pulses, steps, rotation))
