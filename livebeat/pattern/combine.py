"""Pairs the haps of two patterns that overlap, taking the structure from one of them or from both."""

from collections.abc import Callable
from typing import Any

from livebeat.pattern.core import FLUID, NEVER, Pattern, common_period, common_steps
from livebeat.pattern.errors import FAULTS, context, located, spend
from livebeat.pattern.haps import MAX_ADDED_LOCATIONS, Hap, overlap
from livebeat.pattern.time import Time

Combine = Callable[[Any, Any], Any]

DROP = object()  # what a Combine returns to leave the hap out


def combine_left(left: Pattern, right: Pattern, combine: Combine) -> Pattern:
    """Keeps the left's events. The right is read over each one's whole length."""
    # A discrete event asks the right for the same span however it is cut, so even a signal there gives steady answers.
    period = common_period(left.period, NEVER if right.period == FLUID else right.period)
    query_left, query_right, sample, site = left.replayed(period), right.replayed(), right.sample, context.site

    grain, is_steady = right.grain, right.period != FLUID

    def sampled(haps: list[Hap]) -> list[Hap]:
        assert sample
        found: list[Hap] = []
        if grain and (cut := [hap for hap in haps if not _within_grain(hap, grain)]):
            found, haps = paired(cut), [hap for hap in haps if _within_grain(hap, grain)]
        return found + [
            (start, stop, first, last, both, places, track)
            for start, stop, first, last, value, places, track in haps
            if (both := combine(value, sample(first if start is None else start))) is not DROP
        ]

    def paired(haps: list[Hap]) -> list[Hap]:
        found: list[Hap] = []
        asked_begin = asked_end = None
        others: list[Hap] = []
        for start, stop, first, last, value, places, track in haps:
            begin, end = (first, last) if is_steady or start is None else (start, stop)
            if begin != asked_begin or end != asked_end:  # the notes of a chord share one query
                others, asked_begin, asked_end = query_right(begin, end), begin, end
            if len(others) > 4:
                spend(len(others))
            for _, _, other_first, other_last, other, other_places, other_track in others:
                low = first if first > other_first else other_first
                high = last if last < other_last else other_last
                if low < high or (low == high and overlap(first, last, other_first, other_last)):
                    both = combine(value, other)
                    if both is not DROP:
                        more = other_places[:MAX_ADDED_LOCATIONS]
                        found.append((start, stop, low, high, both, places + more, track or other_track))
        return found

    def query(begin: Time, end: Time) -> list[Hap]:
        try:
            haps = query_left(begin, end)
            if not haps:
                return haps
            spend(2 + len(haps) * (1 + len(haps[0][5]) // 64))
            context.site = site
            return sampled(haps) if sample and not context.details else paired(haps)
        except FAULTS as error:
            raise located(error, site) from None

    result = Pattern(query, period, left.steps)
    result.length = max(left.length, right.length)
    return result


def _within_grain(hap: Hap, grain: Time) -> bool:
    return hap[0] is not None and bool(hap[1] <= (hap[0] // grain + 1) * grain)


def combine_right(left: Pattern, right: Pattern, combine: Combine) -> Pattern:
    """Keeps the right's events."""
    return combine_left(right, left, lambda second, first: combine(first, second))


def combine_both(left: Pattern, right: Pattern, combine: Combine) -> Pattern:
    """Makes an event wherever one of each overlap."""
    period = common_period(left.period, right.period)
    query_left, query_right, site = left.replayed(period), right.replayed(period), context.site

    def query(begin: Time, end: Time) -> list[Hap]:
        found: list[Hap] = []
        try:
            for start, stop, first, last, value, places, track in query_left(begin, end):
                others = query_right(begin, end) if period == FLUID else query_right(first, last)
                spend(1 + len(others))
                for other_start, other_stop, other_first, other_last, other, other_places, other_track in others:
                    part = overlap(first, last, other_first, other_last)
                    if part and (both := combine(value, other)) is not DROP:
                        whole = shared_whole(start, stop, other_start, other_stop)
                        found.append(
                            (*whole, *part, both, places + other_places[:MAX_ADDED_LOCATIONS], track or other_track)
                        )
        except FAULTS as error:
            raise located(error, site) from None
        return found

    return Pattern(query, period, common_steps([left, right]))


def shared_whole(start: Any, stop: Any, other_start: Any, other_stop: Any) -> tuple[Any, Any]:
    if start is None or other_start is None:
        return None, None
    return max(start, other_start), min(stop, other_stop)
