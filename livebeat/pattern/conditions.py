"""Applies a function to some cycles, or to some parts of them."""

from typing import Any

from livebeat.pattern import joins
from livebeat.pattern.concat import alternate, by_turns, sequence, stack
from livebeat.pattern.core import FLUID, SILENCE, Pattern, Transform, reify, transformed
from livebeat.pattern.errors import PatternError
from livebeat.pattern.haps import Hap
from livebeat.pattern.rhythm import ribbon, rotate_each_cycle
from livebeat.pattern.time import CYCLE, divide, ticks
from livebeat.pattern.timing import early, late, repeat_cycles
from livebeat.pattern.values import count, is_true


def _others(total: Any) -> int:
    if count(total) < 1:
        raise PatternError("expected a count of 1 or more")
    return count(total) - 1


def first_of(pattern: Pattern, cycles: Any, transform: Transform) -> Pattern:
    return by_turns([transformed(pattern, transform), *[pattern] * _others(cycles)])


def last_of(pattern: Pattern, cycles: Any, transform: Transform) -> Pattern:
    return by_turns([*[pattern] * _others(cycles), transformed(pattern, transform)])


def when(pattern: Pattern, condition: Any, transform: Transform) -> Pattern:
    return transformed(pattern, transform) if is_true(condition) else pattern


def repeatedly(pattern: Pattern, times: Any, transform: Transform) -> Pattern:
    for _ in range(count(times)):
        pattern = transformed(pattern, transform)
    return pattern


def brak(pattern: Pattern) -> Pattern:
    return joins.patterned(when, pattern, [alternate(False, True), lambda own: late(sequence(own, SILENCE), 0.25)])


def _moving_part(parts: Any, direction: int) -> Pattern:
    return rotate_each_cycle(sequence(True, *[False] * _others(parts)), parts, -direction)


def fast_chunk(pattern: Pattern, parts: Any, transform: Transform, direction: int = 1) -> Pattern:
    return joins.patterned(when, pattern, [_moving_part(parts, direction), transform])


def chunk(pattern: Pattern, parts: Any, transform: Transform, direction: int = 1) -> Pattern:
    return fast_chunk(repeat_cycles(pattern, parts), parts, transform, direction)


def unjoin(pattern: Pattern, pieces: Any, transform: Transform = reify) -> Pattern:
    """A pattern of patterns: for each true piece, that stretch of `pattern` as a loop."""

    def looped(hap: Hap) -> Hap:
        start, stop = hap[:2]
        if not is_true(hap[4]):
            return (*hap[:4], pattern, *hap[5:])
        loop = ribbon(pattern, divide(start, CYCLE), divide(stop - start, CYCLE))
        return (*hap[:4], transformed(loop, transform), *hap[5:])

    return reify(pieces).with_haps(lambda haps: list(map(looped, haps)), FLUID)


def into(pattern: Pattern, pieces: Any, transform: Transform) -> Pattern:
    return joins.bind(unjoin(pattern, pieces, transform), reify)


def chunk_into(pattern: Pattern, parts: Any, transform: Transform, direction: int = 1) -> Pattern:
    return into(pattern, early(_moving_part(parts, direction), int(direction < 0)), transform)


def within(pattern: Pattern, begin: Any, end: Any, transform: Transform) -> Pattern:
    low, high = ticks(begin), ticks(end)

    def starting(inside: bool) -> Pattern:
        return pattern.with_haps(lambda haps: [hap for hap in haps if (low <= hap[0] % CYCLE <= high) == inside])

    return stack(transformed(starting(True), transform), starting(False))
