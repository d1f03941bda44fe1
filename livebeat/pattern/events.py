"""Lists the events of a pattern."""

from operator import itemgetter
from typing import Any, NamedTuple

from quicktions import Fraction

from livebeat.pattern.core import FLUID, Pattern
from livebeat.pattern.errors import FAULTS, MAX_EVENTS_PER_CYCLE, MAX_STEPS, LimitError, context, located
from livebeat.pattern.haps import Hap, Locations, Query
from livebeat.pattern.time import CYCLE, Time, ticks

_BATCH = 64 * CYCLE


class Event(NamedTuple):
    """Something that sounds. Events may share one value, so treat it as read-only."""

    begin: Fraction  # in cycles
    end: Fraction
    value: Any
    track: str
    locations: Locations  # the tokens in the song's text that made it


class _Cycles(dict[Time, Fraction]):
    """Ticks as cycles. Most moments end one event and begin others."""

    def __missing__(self, time: Time) -> Fraction:
        cycles = self[time] = Fraction(time, CYCLE)
        return cycles


def list_events(tracks: list[tuple[str | None, Pattern]], begin: Any, end: Any, fallback: str = "$1") -> list[Event]:
    """The events that start in [begin, end) cycles, in time order.

    Each pattern comes with its label, or None to keep the tracks that its stacks gave (`fallback` where there is none).
    """
    first, last = ticks(begin), ticks(end)
    onsets: list[tuple[Time, Time, Any, str, Locations]] = []
    for label, pattern in tracks:
        try:
            haps = _onsets(pattern, first, last)
        except FAULTS as error:
            raise located(error, None) from None
        onsets += [
            (start, stop, value, label or track or fallback, places) for start, stop, _, _, value, places, track in haps
        ]
    onsets.sort(key=itemgetter(0))
    _check_density(onsets)
    cycles, new = _Cycles(), tuple.__new__
    return [
        new(Event, (cycles[start], cycles[stop], value, track, places)) for start, stop, value, track, places in onsets
    ]


def _onsets(pattern: Pattern, begin: Time, end: Time) -> list[Hap]:
    """Asks for many cycles at once where that gives the same answer as asking for one at a time."""
    query, found = pattern.replayed(), []
    stride = CYCLE if pattern.period == FLUID else _BATCH
    while begin < end:
        stop = min(end, begin // CYCLE * CYCLE + stride)
        try:
            found += _query_onsets(query, begin, stop)
        except LimitError:
            if stop - begin <= CYCLE:
                raise
            stride = CYCLE
        else:
            begin = stop
    return found


def _query_onsets(query: Query, begin: Time, end: Time) -> list[Hap]:
    context.steps_left = MAX_STEPS
    haps = [hap for hap in query(begin, end) if hap[0] == hap[2]]
    if len(haps) > MAX_EVENTS_PER_CYCLE * -((begin - end) // CYCLE):
        raise _too_many(haps[len(haps) // 2][5])
    return haps


def _check_density(onsets: list[tuple[Time, Time, Any, str, Locations]]) -> None:
    for index in range(0, len(onsets) - MAX_EVENTS_PER_CYCLE, MAX_EVENTS_PER_CYCLE // 10):
        if onsets[index + MAX_EVENTS_PER_CYCLE][0] - onsets[index][0] < CYCLE:
            raise _too_many(onsets[index + MAX_EVENTS_PER_CYCLE // 2][4])


def _too_many(places: Locations) -> LimitError:
    return LimitError(
        f"this makes more than {MAX_EVENTS_PER_CYCLE:,} events in a cycle", places[0][0] if places else None
    )
