"""Speeds patterns up, slows them down and moves them in time."""

from typing import Any

from livebeat.pattern.core import (
    FLUID,
    NOTHING,
    SILENCE,
    Pattern,
    Transform,
    by_cycle,
    scaled_steps,
    stretched_period,
    transformed,
)
from livebeat.pattern.errors import FAULTS, MAX_SPEED_UP, check_count, context, located
from livebeat.pattern.haps import Hap, respanned, scaled, shifted
from livebeat.pattern.time import CYCLE, Time, divide, ratio, ticks
from livebeat.pattern.values import finite


def fast(pattern: Pattern, factor: Any) -> Pattern:
    factor = ratio(factor)
    if factor == 1:
        return pattern
    if factor <= 0:
        return SILENCE.with_steps(pattern.steps)
    check_count(factor, "this speed-up", MAX_SPEED_UP)
    top, bottom, site = factor.numerator, factor.denominator, context.site
    period = stretched_period(pattern.period, divide(bottom, top))
    source = pattern.replayed(period if factor < 1 else 0)

    def query(begin: Time, end: Time) -> list[Hap]:
        try:
            return scaled(source(divide(begin * top, bottom), divide(end * top, bottom)), bottom, top)
        except FAULTS as error:
            raise located(error, site) from None

    result = Pattern(query, period, pattern.steps)
    result.length = divide(pattern.length * bottom, top)
    if sample := pattern.sample:
        result.sample = lambda time: sample(divide(time * top, bottom))
        result.grain = divide(pattern.grain * bottom, top)
    return result


def slow(pattern: Pattern, factor: Any) -> Pattern:
    factor = ratio(factor)
    return fast(pattern, divide(1, factor) if factor else 0)


def late(pattern: Pattern, cycles: Any) -> Pattern:
    delay, source = ticks(cycles), pattern.query
    if not delay:
        return pattern
    result = Pattern(
        lambda begin, end: shifted(source(begin - delay, end - delay), delay), pattern.period, pattern.steps
    )
    if (sample := pattern.sample) and not pattern.grain:
        result.sample = lambda time: sample(time - delay)
    return result


def early(pattern: Pattern, cycles: Any) -> Pattern:
    return late(pattern, -ratio(cycles))


def repeat_cycles(pattern: Pattern, times: Any) -> Pattern:
    times, source = ratio(times), pattern.replayed()

    def query(begin: Time, end: Time) -> list[Hap]:
        cycle = begin // CYCLE
        delay = (cycle - cycle // times) * CYCLE
        return shifted(source(begin - delay, end - delay), delay)

    period = 1 if pattern.period == 1 else stretched_period(pattern.period, abs(times))
    return Pattern(by_cycle(query), period, pattern.steps)


def repeat(pattern: Pattern, times: Any) -> Pattern:
    """Plays each cycle several times within the cycle."""
    return fast(pattern if pattern.constant else repeat_cycles(pattern, times), times)


def rev(pattern: Pattern) -> Pattern:
    """Reverses each cycle."""

    def query(begin: Time, end: Time) -> list[Hap]:
        mirror = (begin // CYCLE * 2 + 1) * CYCLE
        return mirrored(pattern.query(mirror - end, mirror - begin), mirror)

    return Pattern(by_cycle(query), pattern.period, pattern.steps)


def mirrored(haps: list[Hap], mirror: Time) -> list[Hap]:
    return [
        (mirror - stop, mirror - start, mirror - last, mirror - first, value, places, track)
        if start is not None
        else (None, None, mirror - last, mirror - first, value, places, track)
        for start, stop, first, last, value, places, track in haps
    ]


def rev_all(pattern: Pattern) -> Pattern:
    """Reverses the whole timeline."""
    return Pattern(lambda begin, end: mirrored(pattern.query(-end, -begin), 0), pattern.period)


def at_cpm(pattern: Pattern, cycles_per_minute: Any) -> Pattern:
    return fast(pattern, finite(cycles_per_minute) / 60 / context.cps)


def inside(pattern: Pattern, factor: Any, transform: Transform) -> Pattern:
    return fast(transformed(slow(pattern, factor), transform), factor)


def outside(pattern: Pattern, factor: Any, transform: Transform) -> Pattern:
    return slow(transformed(fast(pattern, factor), transform), factor)


def focus(pattern: Pattern, begin: Any, end: Any) -> Pattern:
    begin, end = ratio(begin), ratio(end)
    return late(slow(early(pattern, begin // 1), end - begin), begin)


def zoom(pattern: Pattern, begin: Any, end: Any) -> Pattern:
    """Stretches a part of each cycle over the whole cycle."""
    low, width = ticks(begin), ticks(end) - ticks(begin)
    if width <= 0:
        return NOTHING
    source = pattern.replayed()

    def stretch(first: Time, last: Time) -> tuple[Time, Time]:
        cycle = first // CYCLE * CYCLE
        return cycle + divide((first - cycle - low) * CYCLE, width), cycle + divide((last - cycle - low) * CYCLE, width)

    def query(first: Time, last: Time) -> list[Hap]:
        cycle = first // CYCLE * CYCLE
        haps = source(*(cycle + low + divide((time - cycle) * width, CYCLE) for time in (first, last)))
        return respanned(haps, stretch)

    period = pattern.period if low >= 0 and low + width <= CYCLE else FLUID
    return Pattern(by_cycle(query), period, scaled_steps(pattern, divide(width, CYCLE)))


def linger(pattern: Pattern, share: Any) -> Pattern:
    share = ratio(share)
    return slow(zoom(pattern, 0, share), share) if share > 0 else SILENCE
