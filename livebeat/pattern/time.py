"""Exact time.

Inside a pattern, time is counted in ticks. A cycle has so many that nearly every moment in music is a whole number
of them, which keeps the arithmetic in plain integers. Any other moment is an exact fraction of ticks.
"""

import fractions
import math
from functools import lru_cache
from typing import Any

from quicktions import Fraction

from livebeat.pattern.errors import PatternError
from livebeat.pattern.values import describe, to_number

type Time = int | Fraction  # ticks
type Ratio = int | Fraction  # cycles, steps or a factor

CYCLE = 2**12 * 3**4 * 5**4 * 7**2 * 11 * 13
_MAX_DENOMINATOR = 10_000_000


def divide(dividend: Ratio, divisor: Ratio) -> Ratio:
    """The exact quotient, as an int if it is whole."""
    return Fraction(dividend, divisor) if dividend % divisor else dividend // divisor


def ticks(cycles: Any) -> Time:
    return divide(ratio(cycles) * CYCLE, 1)


def ratio(value: Any) -> Ratio:
    """A song's number, or text such as '1/3', as an exact number."""
    if type(value) is int or type(value) is Fraction:
        return value
    if isinstance(value, fractions.Fraction):  # from a Python caller
        return divide(value.numerator, value.denominator)
    if isinstance(value, str) and value.count("/") == 1:
        top, bottom = map(ratio, value.split("/"))
        return divide(top, bottom)
    if isinstance(value, list) and len(value) == 2:
        return divide(ratio(value[0]), ratio(value[1]))
    number = 0 if value is None else to_number(value)
    if not math.isfinite(number):
        raise PatternError(f"expected a number, not {describe(value)}")
    return int(number) if number % 1 == 0 else _nearest_ratio(number)


@lru_cache(maxsize=4096)
def _nearest_ratio(number: float) -> Ratio:
    """The fraction that a float stands for, found by a mediant search, so that 0.1 + 0.2 is 3/10."""
    size = abs(number)
    scale = 10 ** math.floor(1 + math.log10(size)) if size >= 1 else 1
    target = size / scale
    low, high = (0, 1), (1, 1)
    while True:
        top, bottom = low[0] + high[0], low[1] + high[1]
        if top / bottom == target and bottom <= _MAX_DENOMINATOR:
            break
        if bottom > _MAX_DENOMINATOR:
            if top / bottom == target:
                top, bottom = high if high[1] > low[1] else low
            else:
                top, bottom = high if top / bottom < target else low
            break
        if top / bottom < target:
            low = _approach(low, high, target, 1)
        else:
            high = _approach(high, low, target, -1)
    return divide(top * scale if number > 0 else -top * scale, bottom)


def _approach(bound: tuple[int, int], other: tuple[int, int], target: float, side: int) -> tuple[int, int]:
    """Takes many mediant steps from `bound` towards `other` at once, staying on the same side of the target."""
    stride = 1
    while True:
        top, bottom = bound[0] + stride * other[0], bound[1] + stride * other[1]
        if bottom > _MAX_DENOMINATOR or (target - top / bottom) * side <= 0:
            return bound
        bound = top, bottom
        stride *= 2
