"""Plays patterns together, or one after another."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from livebeat.pattern import joins
from livebeat.pattern.core import (
    NOTHING,
    SILENCE,
    Pattern,
    by_cycle,
    common_period,
    common_steps,
    no_haps,
    pure,
    reify,
    repeating_from_zero,
    stretched_period,
)
from livebeat.pattern.errors import PatternError, context, spend
from livebeat.pattern.haps import Hap, scaled, shifted
from livebeat.pattern.time import CYCLE, Ratio, Time, divide, ratio
from livebeat.pattern.timing import slow


def as_pattern(item: Any) -> Pattern:
    """An argument as a pattern: a list is a sequence."""
    if type(item) is Pattern:
        return item
    return sequence(*item) if type(item) is list else pure(item)


def stack(*items: Any) -> Pattern:
    patterns = [as_pattern(item) for item in items]
    if len(patterns) == 1:
        return patterns[0]
    spend(len(patterns))
    period = common_period(*[pattern.period for pattern in patterns])
    queries = [pattern.replayed(period) for pattern in patterns]

    def query(begin: Time, end: Time) -> list[Hap]:
        found: list[Hap] = []
        for each in queries:
            found += each(begin, end)
        spend(len(queries) + len(found) // 4)
        return found

    result = Pattern(query, period, common_steps(patterns))
    result.length = max([pattern.length for pattern in patterns], default=0)
    return result


def sequence(*items: Any) -> Pattern:
    """All in one cycle."""
    if len(items) == 1:
        return as_pattern(items[0])
    if not items:
        return SILENCE
    return in_turn([(as_pattern(item), 1, 1) for item in items], 1, by_slot=False).with_steps(len(items))


def alternate(*items: Any) -> Pattern:
    """A cycle each."""
    patterns = [as_pattern(item) for item in items]
    if len(patterns) == 1:
        return patterns[0]
    turns = in_turn([(pattern, 1, 1) for pattern in patterns], len(patterns), by_slot=False)
    return turns.with_steps(common_steps(patterns))


def in_turn(slots: Sequence[tuple[Pattern, Ratio, Ratio]], cycles: Ratio, *, by_slot: bool = True) -> Pattern:
    """Shares a loop of `cycles` among (pattern, weight, cycles of its own): each plays that many more in its turn.

    With `by_slot`, the PIECES of several loops come slot by slot, and not in time order.
    """
    total = sum([weight for _, weight, _ in slots])
    if total <= 0 or cycles <= 0:
        return NOTHING
    spend(len(slots))
    length = divide(cycles * CYCLE, 1)
    edge: Time = 0
    passed: Ratio = 0
    placed = []
    for pattern, weight, own_cycles in slots:
        passed += weight
        start, edge = edge, divide(length * passed, total)
        if pattern.query is not no_haps and 0 <= start < edge <= length:
            placed.append((start, edge, pattern, divide(own_cycles * CYCLE, 1)))
    loops = common_period(*{stretched_period(pattern.period, divide(CYCLE, own)) for _, _, pattern, own in placed})
    ends = [stop for _, stop, _, _ in placed]
    # Each slot is a lone value, or a query and the length of the stretch of it that one turn plays.
    table = [
        (start, stop, pattern.constant, no_haps, own)
        if pattern.constant and own == CYCLE
        else (start, stop, None, pattern.query if loops == 1 and own == CYCLE else pattern.replayed(), own)
        for start, stop, pattern, own in placed
    ]

    def query(begin: Time, end: Time) -> list[Hap]:
        found: list[Hap] = []
        loop = begin // length
        at = loop * length
        index = bisect_right(ends, begin - at)
        if end - at > length:
            spend((end - begin) * (len(table) + 1) // length)
            if by_slot and context.details:
                cuts = [begin, *(at + turn * length for turn in range(1, -((at - end) // length))), end]
                found = [hap for span in pairwise(cuts) for hap in query(*span)]
                return sorted(found, key=lambda hap: bisect_right(ends, hap[2] % length))
        while True:
            for position in range(index, len(table)):
                start, stop, constant, source, own = table[position]
                start += at
                if start >= end and start > begin:
                    return found
                stop += at
                first, last = start if start > begin else begin, stop if stop < end else end
                if constant:
                    found.append((start, stop, first, last, constant[0], constant[1], None))
                    continue
                width, origin = stop - start, loop * own
                if width == own:
                    haps = shifted(source(first - start + origin, last - start + origin), start - origin)
                else:
                    low = origin if first == start else origin + divide((first - start) * own, width)
                    high = origin + own if last == stop else origin + divide((last - start) * own, width)
                    haps = scaled(source(low, high), width, own, start * own - origin * width)
                spend(2 + len(haps))
                found += haps
            loop, at, index = loop + 1, at + length, 0
            if at >= end:
                return found

    return Pattern(query, stretched_period(loops, cycles), total)


def compress(pattern: Pattern, begin: Any, end: Any) -> Pattern:
    """Plays each cycle within a part of the cycle."""
    begin, end = ratio(begin), ratio(end)
    if not 0 <= begin < end <= 1:
        return SILENCE
    return in_turn([(SILENCE, begin, 1), (pattern, end - begin, 1), (SILENCE, 1 - end, 1)], 1).with_steps(None)


def by_turns(patterns: Sequence[Pattern]) -> Pattern:
    """A cycle each, as if the others went on unheard meanwhile."""
    if not patterns:
        return SILENCE
    spend(len(patterns))

    def query(begin: Time, end: Time) -> list[Hap]:
        turn = begin // CYCLE % len(patterns)
        # Before cycle 0, Strudel plays only the first.
        return [] if turn and begin < 0 else patterns[turn].replayed()(begin, end)

    return repeating_from_zero(by_cycle(query), common_period(len(patterns), *{each.period for each in patterns}))


def loop_parts(*parts: Any) -> Pattern:
    """Loops [start, stop, pattern] parts, which may overlap. A part with no start follows the one before."""
    placed, total = [], 0
    for part in parts:
        if not isinstance(part, list) or len(part) not in (2, 3):
            raise PatternError("expected parts such as [0, 4, pattern]")
        start, total, pattern = (total, *part) if len(part) == 2 else part
        placed.append((ratio(start), ratio(total), pure(reify(pattern))))
    length = ratio(total)
    slots = stack(*[compress(holder, divide(start, length), divide(stop, length)) for start, stop, holder in placed])
    return joins.bind(slow(slots, length), reify)
