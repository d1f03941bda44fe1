"""Chance. Every random number is a function of time alone, so a song sounds the same each time."""

import math
from collections.abc import Sequence
from typing import Any

from livebeat.pattern import joins
from livebeat.pattern.combine import DROP, combine_left
from livebeat.pattern.core import SILENCE, Pattern, pure, reify, signal
from livebeat.pattern.errors import context
from livebeat.pattern.time import CYCLE, Time
from livebeat.pattern.values import to_number

_RANGE = 2**29
_REPEAT_CYCLES = 300


def scramble_bits(state: int) -> int:
    """One round of a signed 32-bit xorshift."""
    state = (state ^ state << 13) & 0xFFFFFFFF
    state ^= (state - (state >> 31 << 32)) >> 17
    state = (state ^ state << 5) & 0xFFFFFFFF
    return state - (state >> 31 << 32)


def state_at(cycles: float) -> int:
    return scramble_bits(int(math.fmod((cycles + context.seed) / _REPEAT_CYCLES, 1) * _RANGE))


def random_at(time: Time) -> float:
    return abs(state_at(float(time / CYCLE))) % _RANGE / _RANGE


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
    return choose_with(combine_left(pure(True), chances, lambda _, chance: chance), items, joins.inner)
