"""Continuous patterns, and the counting patterns that are made from them."""

import math
from collections.abc import Callable
from typing import Any

from livebeat.pattern import joins
from livebeat.pattern.combine import combine_left
from livebeat.pattern.concat import sequence
from livebeat.pattern.core import Pattern, reify, repeating_from_zero, signal, with_sample
from livebeat.pattern.haps import Hap
from livebeat.pattern.operators import OPERATIONS, from_bipolar, in_range, rounded
from livebeat.pattern.rhythm import segment
from livebeat.pattern.time import CYCLE, Time
from livebeat.pattern.timing import early
from livebeat.pattern.values import count, finite, logarithm

TIME = signal(lambda time: float(time / CYCLE))
SAW = signal(lambda time: math.fmod(time / CYCLE, 1))
INVERTED_SAW = signal(lambda time: 1 - math.fmod(time / CYCLE, 1))
BIPOLAR_SINE = signal(lambda time: math.sin(math.tau * float(time / CYCLE)))
BIPOLAR_COSINE = early(BIPOLAR_SINE, 0.25)
SINE = signal(lambda time: (math.sin(math.tau * float(time / CYCLE)) + 1) / 2)
COSINE = from_bipolar(BIPOLAR_COSINE)
SQUARE = signal(lambda time: math.floor(math.fmod(time / CYCLE * 2, 2)))


def _halves(first: Pattern, second: Pattern) -> Pattern:
    """A signal in each half of the cycle."""

    def sample(time: Time) -> Any:
        half, position = divmod(time, CYCLE // 2)
        read = (second if half % 2 else first).sample
        return read and read(half // 2 * CYCLE + position * 2)

    return with_sample(sequence(first, second), sample, CYCLE // 2)


TRIANGLE = _halves(SAW, INVERTED_SAW)
INVERTED_TRIANGLE = _halves(INVERTED_SAW, SAW)


def span_signal(measure: Callable[[float], float]) -> Pattern:
    """A signal of the length, in cycles, of the event that reads it."""

    def query(begin: Time, end: Time) -> list[Hap]:
        return [(None, None, begin, end, measure(float((end - begin) / CYCLE)), (), None)]

    return Pattern(query)


CYCLES_PER_EVENT = span_signal(float)
EVENTS_PER_CYCLE = span_signal(lambda cycles: 1 / cycles)
HALVINGS = span_signal(lambda cycles: logarithm(1 / cycles, math.log2) + 1)


def run(length: Any) -> Pattern:
    ramp = rounded(joins.patterned(in_range, SAW, [0, length]))
    counted, constant = joins.patterned(segment, ramp, [length]), reify(length).constant
    return (
        repeating_from_zero(counted.query, 1, counted.steps) if constant and finite(constant[0]) % 1 == 0 else counted
    )


def bit_length(number: Any) -> int:
    return max(int(finite(number)).bit_length(), 1)


def _bit(number: Any, place: Any) -> int:
    return int(OPERATIONS["brshift"](number, place)) & 1


def bit_list(number: Any, bits: Any) -> list[int]:
    return [_bit(number, place) for place in reversed(range(count(bits)))]


def binary(number: Any, bits: Any = None) -> Pattern:
    """The bits of a number, the highest first, as the steps of a cycle."""
    numbers = reify(number)
    width = numbers.map(bit_length) if bits is None else reify(bits)
    places = combine_left(run(width), width, lambda step, size: finite(size) - 1 - step)
    return combine_left(joins.patterned(segment, numbers, [width]), places, _bit)


def binary_list(number: Any, bits: Any = None) -> Pattern:
    numbers = reify(number)
    return combine_left(numbers, numbers.map(bit_length) if bits is None else reify(bits), bit_list)
