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
Shape = tuple[tuple[int, float], ...]  # a bar's ticks and pitches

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


class Contour:
    """One part's melody through one phrase, which may come in pieces. Each repeat of a bar gets the same lanes."""

    def __init__(self, usage: Sequence[int]) -> None:
        self._usage = usage
        self._pitches: list[float] = []
        self._planned: dict[Shape, list[int]] = {}

    def follow(self, tones: Sequence[Tone], last: tuple[float, int] | None) -> list[int]:
        """A lane for each tone. `last` is the pitch and lane before them."""
        self._pitches += [tone.pitch for tone in tones]
        strays = {
            pitch: tuple([_STRAY_COST * (lane - home) ** 2 for lane in range(len(self._usage))])
            for pitch, home in _homes(self._pitches, self._usage).items()
        }
        bars = [list(bar) for _, bar in groupby(tones, lambda tone: tone.bar)]
        shaped = [(bar, tuple([(tone.tick, tone.pitch) for tone in bar])) for bar in [*bars, []]]
        path: list[int] = []
        for (bar, shape), (next_bar, next_shape) in pairwise(shaped):
            if shape not in self._planned:
                is_loop, next_lanes = next_shape == shape, self._planned.get(next_shape)
                ahead = bar + next_bar[: 1 if is_loop or next_lanes else _LOOK_AHEAD_NOTES]
                entry, steps = _costs(ahead, strays, last)
                if is_loop:
                    best = _cheapest_loop(entry, steps)
                else:
                    _, best = _cheapest(entry, steps, next_lanes[0] if next_lanes else None)
                self._planned[shape] = best[: len(bar)]
            path += self._planned[shape]
            last = bar[-1].pitch, path[-1]
        return path


def _homes(pitches: Sequence[float], usage: Sequence[int]) -> dict[float, float]:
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


def _costs(
    tones: list[Tone], strays: dict[float, Costs], last: tuple[float, int] | None
) -> tuple[Costs, list[tuple[Moves, Costs]]]:
    """What each lane costs for the first tone, and each step after it."""
    entry = strays[tones[0].pitch]
    lanes = len(entry)
    if last:
        entry = tuple(map(add, entry, [costs[last[1]] for costs in _moves_to(tones[0], last[0], lanes)], strict=False))
    return entry, [(_moves_to(tone, before.pitch, lanes), strays[tone.pitch]) for before, tone in pairwise(tones)]


def _cheapest_loop(entry: Costs, steps: list[tuple[Moves, Costs]]) -> list[int]:
    """The best path that ends in the lane it began in. The way in counts less, as it is taken only once."""
    lanes = range(len(entry))
    starts = [tuple([entry[lane] * 0.7 if lane == first else math.inf for lane in lanes]) for first in lanes]
    return min(_cheapest(start, steps, first) for first, start in enumerate(starts))[1]


def _cheapest(entry: Costs, steps: list[tuple[Moves, Costs]], end: int | None) -> tuple[float, list[int]]:
    """The Viterbi algorithm."""
    totals = [list(entry)]
    for moves, strays in steps:
        before = totals[-1]
        totals.append(
            [min(map(add, before, costs, strict=False)) + stray for costs, stray in zip(moves, strays, strict=True)]
        )
    final = totals.pop()
    lane = final.index(min(final)) if end is None else end
    cost, path = final[lane], [lane]
    for moves, _ in reversed(steps):
        ways = list(map(add, totals.pop(), moves[lane], strict=False))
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
