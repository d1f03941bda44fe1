"""Lanes for a melody: higher goes right and lower goes left, starting over only when out of lanes."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import groupby, pairwise
from operator import add
from typing import NamedTuple

Costs = tuple[float, ...]  # by lane
Moves = tuple[Costs, ...]  # by the lane moved to, then by the lane moved from

_START_OVER_COST = 10.0
_AGAINST_PITCH_COST = 16.0
_STRAY_COST = 0.3  # times the square of the distance from a pitch's home
_LEAP_SEMITONES = 5
_LOOK_AHEAD_NOTES = 2


class Tone(NamedTuple):
    bar: int
    tick: int
    pitch: float
    is_hurried: bool  # too soon after the tone before to share its lane


def homes_for(pitches: Sequence[float], usage: Sequence[int]) -> dict[float, float]:
    """Where each pitch of a phrase would like to be, leaning to the lanes that have had the least `usage`."""
    lanes = len(usage)
    counts = sorted(Counter(pitches).items())
    if len(counts) < lanes:
        first = min(
            range(lanes - len(counts) + 1),
            key=lambda first: (
                sum(usage[lane] * count for lane, (_, count) in enumerate(counts, first)),
                abs(2 * first + len(counts) - lanes),
            ),
        )
        return {pitch: lane for lane, (pitch, _) in enumerate(counts, first)}
    left, right = sum(usage[: lanes // 2]), sum(usage[(lanes + 1) // 2 :])
    lean = math.copysign(lanes / 5, left - right) if abs(left - right) > 0.12 * (left + right) + 4 else 0.0
    homes = {}
    below = 0
    for pitch, count in counts:
        homes[pitch] = (below + count / 2) / len(pitches) * lanes - 0.5 + lean
        below += count
    return homes


def follow(tones: Sequence[Tone], homes: dict[float, float], lanes: int, last: tuple[float, int] | None) -> list[int]:
    """A lane for each tone of a phrase, the same for each repeat of a bar. `last` is the pitch and lane before."""
    strays = {
        pitch: tuple([_STRAY_COST * (lane - home) ** 2 for lane in range(lanes)]) for pitch, home in homes.items()
    }
    bars = [list(bar) for _, bar in groupby(tones, lambda tone: tone.bar)]
    shapes = [tuple([(tone.tick, tone.pitch) for tone in bar]) for bar in bars]
    planned: dict[tuple[tuple[int, float], ...], list[int]] = {}
    path: list[int] = []
    for bar, shape, next_bar, next_shape in zip(bars, shapes, [*bars[1:], []], [*shapes[1:], ()], strict=True):
        if shape not in planned:
            entry = strays[bar[0].pitch]
            if last:
                entry = tuple(map(add, entry, [costs[last[1]] for costs in _moves_to(bar[0], last[0], lanes)]))
            is_pinned = next_shape == shape or next_shape in planned
            ahead = bar + next_bar[: 1 if is_pinned else _LOOK_AHEAD_NOTES]
            steps = [(_moves_to(tone, before.pitch, lanes), strays[tone.pitch]) for before, tone in pairwise(ahead)]
            if next_shape == shape:
                best = _cheapest_loop(entry, steps)
            else:
                _, best = _cheapest(entry, steps, planned[next_shape][0] if is_pinned else None)
            planned[shape] = best[: len(bar)]
        path += planned[shape]
        last = bar[-1].pitch, path[-1]
    return path


def _cheapest_loop(entry: Costs, steps: list[tuple[Moves, Costs]]) -> list[int]:
    """The best path that ends in the lane it began in. The way in counts little, as it is taken only once."""
    lanes = range(len(entry))
    starts = [tuple([entry[lane] / 3 if lane == first else math.inf for lane in lanes]) for first in lanes]
    return min(_cheapest(start, steps, first) for first, start in enumerate(starts))[1]


def _cheapest(entry: Costs, steps: list[tuple[Moves, Costs]], end: int | None) -> tuple[float, list[int]]:
    """The Viterbi algorithm."""
    totals = [list(entry)]
    for moves, strays in steps:
        before = totals[-1]
        totals.append([min(map(add, before, costs)) + stray for costs, stray in zip(moves, strays, strict=True)])
    final = totals.pop()
    lane = final.index(min(final)) if end is None else end
    cost, path = final[lane], [lane]
    for moves, _ in reversed(steps):
        ways = list(map(add, totals.pop(), moves[lane]))
        lane = ways.index(min(ways))
        path.append(lane)
    return cost, path[::-1]


def _moves_to(tone: Tone, from_pitch: float, lanes: int) -> Moves:
    interval = tone.pitch - from_pitch
    size = (abs(interval) >= 0.25) + (abs(interval) >= _LEAP_SEMITONES)
    return _moves(size if interval > 0 else -size, tone.is_hurried, lanes)


@cache
def _moves(step: int, is_hurried: bool, lanes: int) -> Moves:
    """`step` is the move that the pitch asks for: one lane for a step, two for a leap, none for a repeat."""

    def cost(before: int, lane: int) -> float:
        move = lane - before
        if move == 0 and is_hurried:
            return 1000.0
        if step == 0:
            return abs(move) * (2.0 if is_hurried else 12.0)
        if move * step > 0:
            return 0.25 * abs(move - step)
        is_out_of_lanes = before == (lanes - 1 if step > 0 else 0)
        return _START_OVER_COST + 2.0 / (abs(move) + 0.5) if is_out_of_lanes else _AGAINST_PITCH_COST

    return tuple(tuple(cost(before, lane) for before in range(lanes)) for lane in range(lanes))
