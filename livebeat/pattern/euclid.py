"""Euclidean rhythms: pulses spread as evenly as they can be over a number of steps."""

from itertools import pairwise
from typing import Any

from livebeat.pattern.concat import compress, in_turn, stack
from livebeat.pattern.core import PULSE, SILENCE, Pattern
from livebeat.pattern.errors import PatternError, spend
from livebeat.pattern.rhythm import with_pulses
from livebeat.pattern.time import divide, ratio
from livebeat.pattern.timing import late
from livebeat.pattern.values import count, finite, is_true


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
    rhythm: list[bool] = front * front_count + back * back_count
    cut = -int(finite(rotation))
    return rhythm[cut:] + rhythm[:cut]


def euclid(pattern: Pattern, pulses: Any, steps: Any, rotation: Any = 0) -> Pattern:
    rhythm = [(PULSE if pulse else SILENCE, 1, 1) for pulse in spread(pulses, steps, rotation)]
    return with_pulses(pattern, in_turn(rhythm, 1))


def euclid_legato(pattern: Pattern, pulses: Any, steps: Any, rotation: Any = 0) -> Pattern:
    """Each pulse lasts until the next."""
    if finite(pulses) < 1:
        return SILENCE
    rhythm = spread(pulses, steps)
    onsets = [*(index for index, pulse in enumerate(rhythm) if pulse), len(rhythm)]
    held = in_turn([(PULSE, stop - start, 1) for start, stop in pairwise(onsets)], 1)
    return late(with_pulses(pattern, held), divide(ratio(rotation), len(rhythm)))


def morph_lists(first: Any, second: Any, share: Any) -> Pattern:
    """A rhythm between two lists of 0 and 1, each pulse moved a share of the way to its partner."""
    if not isinstance(first, list) or not isinstance(second, list) or not first:
        raise PatternError("morph() expects two lists such as [1, 0, 1, 0]")
    share, length = ratio(share), divide(1, len(first))
    sources, targets = (
        [divide(at, len(each)) for at, on in enumerate(each) if is_true(on)] for each in (first, second)
    )
    starts = [source + (target - source) * share for source, target in zip(sources, targets, strict=False)]
    pulse = compress(PULSE, 0, length)
    return stack(*[late(pulse, start) for start in starts]).with_steps(None)


def euclidish(pattern: Pattern, pulses: Any, steps: Any, evenness: Any) -> Pattern:
    rhythm = spread(pulses, steps)
    return with_pulses(pattern, morph_lists(rhythm, [True] * count(pulses), evenness)).with_steps(len(rhythm))
