"""Chance. Every random number is a function of time alone, so a song sounds the same each time."""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any

from livebeat.pattern import joins
from livebeat.pattern.combine import DROP, combine_both, combine_left
from livebeat.pattern.concat import stack
from livebeat.pattern.core import FLUID, SILENCE, Pattern, Transform, reify, signal, transformed, with_sample
from livebeat.pattern.errors import PatternError, context, spend
from livebeat.pattern.haps import Hap
from livebeat.pattern.rhythm import segment
from livebeat.pattern.signals import TIME
from livebeat.pattern.time import CYCLE, Time, divide
from livebeat.pattern.timing import repeat, zoom
from livebeat.pattern.values import count, finite, to_number

_RANGE = 2**29
_REPEAT_CYCLES = 300


def _xorshift(state: int) -> int:
    """One round, on signed 32-bit numbers."""
    state = ((state ^ state << 13) + 0x80000000 & 0xFFFFFFFF) - 0x80000000
    state ^= state >> 17
    return ((state ^ state << 5) + 0x80000000 & 0xFFFFFFFF) - 0x80000000


def _state_at(cycles: float) -> int:
    return _xorshift(int(math.fmod(cycles / _REPEAT_CYCLES, 1) * _RANGE))


@lru_cache(maxsize=1 << 14)  # a song's tracks ask about the same moments
def _random(time: Time, seed: float) -> float:
    return abs(_state_at(float(time / CYCLE) + seed)) % _RANGE / _RANGE


def random_at(time: Time) -> float:
    return _random(time, context.seed)


RAND = signal(random_at)


def degrade_with(pattern: Pattern, chances: Any, amount: Any) -> Pattern:
    """Keeps the events at which `chances` exceeds the amount."""
    threshold = to_number(amount)
    return combine_left(pattern, reify(chances), lambda value, chance: value if chance > threshold else DROP)


def choose_with(selector: Pattern, items: Sequence[Any], join: joins.Join) -> Pattern:
    """Plays the item that a selector from 0 to 1 points at."""
    if not items:
        return SILENCE
    patterns, last = [reify(item) for item in items], len(items) - 1
    indices = selector.map(lambda share: min(max(math.floor(to_number(share) * len(patterns)), 0), last))
    return joins.bind(indices, patterns.__getitem__, join, [pattern.period for pattern in patterns])


def choose_each_cycle(items: Sequence[Any], chances: Pattern = RAND) -> Pattern:
    return choose_with(segment(chances, 1), items, joins.inner)


def choose_weighted(chances: Pattern, pairs: Sequence[Any], join: joins.Join) -> Pattern:
    if not pairs or not all(isinstance(pair, list) and len(pair) >= 2 for pair in pairs):
        raise PatternError("expected choices such as [value, weight]")
    patterns = [reify(pair[0]) for pair in pairs]
    weights = joins.together([reify(pair[1]) for pair in pairs], combine_both)

    def index(chance: float, each: Sequence[Any]) -> int:
        totals = list(accumulate(map(finite, each)))
        return min(bisect_right(totals, chance * totals[-1]), len(totals) - 1)

    indices = joins.combine_joined(chances, weights, joins.mix, index)
    return joins.bind(indices, patterns.__getitem__, join, [pattern.period for pattern in patterns])


def _around(time: Time) -> tuple[float, float, float]:
    """The random numbers at the start and the end of the cycle, and how far through it the time is."""
    cycle = time // CYCLE
    start, seed = cycle * CYCLE, context.seed
    return _random(start, seed), _random(start + CYCLE, seed), float(time / CYCLE) - cycle


def _smooth_noise(time: Time) -> float:
    low, high, x = _around(time)
    return low + (6.0 * x**5 - 15.0 * x**4 + 10.0 * x**3) * (high - low)


def _ramp_noise(time: Time) -> float:
    bottom, rise, share = _around(time)
    return (bottom + share * rise) / 2


PERLIN = signal(_smooth_noise)
BERLIN = signal(_ramp_noise)
INVERTED_RAND = signal(lambda time: 1 - random_at(time))


def _draws(cycles: float, how_many: int) -> list[float]:
    """Several random numbers for one moment, from -1 to 1."""
    spend(how_many)
    state, numbers = _state_at(cycles + context.seed), []
    for _ in range(how_many):
        numbers.append(math.fmod(state, _RANGE) / _RANGE)
        state = _xorshift(state)
    return numbers


def random_list(length: Any) -> Pattern:
    return combine_left(TIME, reify(length), lambda cycles, size: [abs(draw) for draw in _draws(cycles, count(size))])


def _below(limit: Any) -> Pattern:
    limit = finite(limit)
    return signal(lambda time: int(random_at(time) * limit))


def _signal_of(argument: Any, make: Callable[[Any], Pattern]) -> Pattern:
    """The signal for each value of an argument, which is read anew at least once a cycle."""
    values = reify(argument)
    pattern = joins.bind(values, make, joins.inner, [FLUID])
    sample = values.constant and make(values.constant[0]).sample
    return with_sample(pattern, sample, CYCLE) if sample else pattern


def random_integers(limit: Any) -> Pattern:
    return _signal_of(limit, _below)


def coin(chance: Any) -> Pattern:
    return _signal_of(chance, lambda share: RAND.map(lambda draw: draw < to_number(share)))


def random_order(parts: Any) -> Pattern:
    """Each cycle, the numbers below `parts` in a new order."""
    parts = count(parts)

    @lru_cache(maxsize=2)
    def order(cycle: int, seed: float) -> list[int]:
        return sorted(range(parts), key=_draws(cycle + 0.5, parts).__getitem__)

    return segment(signal(lambda time: order(time // CYCLE, context.seed)[time % CYCLE * parts // CYCLE]), parts)


def _rearranged(pattern: Pattern, parts: int, indices: Pattern) -> Pattern:
    def part(index: int) -> Pattern:
        return repeat(zoom(pattern, divide(index, parts), divide(index + 1, parts)), parts)

    return joins.bind(indices, part, joins.inner, [pattern.period])


def shuffle(pattern: Pattern, parts: Any) -> Pattern:
    return _rearranged(pattern, count(parts), random_order(parts))


def scramble(pattern: Pattern, parts: Any) -> Pattern:
    return _rearranged(pattern, count(parts), segment(_below(parts), parts))


def sometimes_by(pattern: Pattern, chance: Any, transform: Transform, *, whole_cycles: bool = False) -> Pattern:
    chances, inverted = (segment(RAND, 1), segment(INVERTED_RAND, 1)) if whole_cycles else (RAND, INVERTED_RAND)
    changed = transformed(degrade_with(pattern, inverted, 1 - to_number(chance)), transform)
    return stack(degrade_with(pattern, chances, chance), changed).read_by_cycle().with_steps(None)


def with_seed(pattern: Pattern, change: Callable[[float], Any]) -> Pattern:
    def query(begin: Time, end: Time) -> list[Hap]:
        before = context.seed
        context.seed = finite(change(before))
        try:
            return pattern.query(begin, end)
        finally:
            context.seed = before

    return Pattern(query, pattern.period, pattern.steps)
