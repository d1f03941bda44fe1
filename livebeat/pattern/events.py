"""Lists the events of a pattern."""

import gc
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from operator import itemgetter
from typing import Any, NamedTuple

from quicktions import Fraction

from livebeat.pattern.core import FLUID, Pattern, by_cycle
from livebeat.pattern.errors import (
    FAULTS,
    MAX_EVENTS_PER_CYCLE,
    MAX_QUERY_STEPS,
    MAX_SUSTAINED_STEPS,
    MAX_TRIAL_STEPS,
    LimitError,
    context,
    located,
    spend,
)
from livebeat.pattern.haps import Locations
from livebeat.pattern.time import CYCLE, Time, ticks
from livebeat.pattern.values import NULL

Tracks = Sequence[tuple[str | None, Pattern]]
Onset = tuple[Time, Time, Any, str, Locations]

FUNCTION, PATTERN = "[function]", "[pattern]"  # what an event holds in place of one
ONLY_TRACK = "$1"
_BATCH = 64 * CYCLE
_SCALARS = frozenset((int, float, str, bool, Fraction, type(None)))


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


@contextmanager
def collector_paused() -> Iterator[None]:
    """Haps are many, short-lived and free of cycles: the garbage collector would only slow them down."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@collector_paused()
def list_events(tracks: Tracks, begin: Any, end: Any) -> list[Event]:
    """The events that start in [begin, end) cycles, in time order.

    Each pattern comes with its label, or None to keep the tracks that its stacks gave.
    """
    first, last, stride, allowance = ticks(begin), ticks(end), _BATCH, MAX_QUERY_STEPS
    events: list[Event] = []
    cycles, new = _Cycles(), tuple.__new__
    while first < last:
        until = min(last, first // CYCLE * CYCLE + stride)
        context.allow(allowance)
        try:
            onsets = _onsets(tracks, first, until)
        except LimitError:
            if until - first <= CYCLE:
                raise
            stride = CYCLE  # the limits are for one cycle
            continue
        finally:
            context.steps_spent += allowance - context.steps_left + MAX_TRIAL_STEPS - (context.trial_steps or 0)
        events += [
            new(Event, (cycles[start], cycles[stop], value, track, places))
            for start, stop, value, track, places in onsets
        ]
        earned = MAX_SUSTAINED_STEPS * -((first - until) // CYCLE)
        first, allowance = until, min(context.steps_left + earned, MAX_QUERY_STEPS)
    return events


def _onsets(tracks: Tracks, begin: Time, end: Time) -> list[Onset]:
    """Asks for many cycles at once where that gives the same answer as asking for one at a time."""
    onsets: list[Onset] = []
    for label, pattern in tracks:
        try:
            haps = (by_cycle(pattern.query) if pattern.period == FLUID else pattern.replayed())(begin, end)
            spend(len(haps))
        except FAULTS as error:
            raise located(error, context.site) from None
        onsets += [
            (start, stop, value, label or track or ONLY_TRACK, places)
            for start, stop, first, _, value, places, track in haps
            if start == first and begin <= start < end
        ]
    onsets.sort(key=itemgetter(0))
    for index in range(0, len(onsets) - MAX_EVENTS_PER_CYCLE, MAX_EVENTS_PER_CYCLE // 10):
        if onsets[index + MAX_EVENTS_PER_CYCLE][0] - onsets[index][0] < CYCLE:
            places = onsets[index + MAX_EVENTS_PER_CYCLE // 2][4]
            message = f"this makes more than the limit of {MAX_EVENTS_PER_CYCLE:,} events in a cycle"
            raise LimitError(message, places[0][0] if places else context.site)
    values = {id(onset[2]): onset[2] for onset in onsets}
    if _are_flat(values.values()):
        return onsets
    plain = {key: _as_data(value) for key, value in values.items()}
    return [(start, stop, plain[id(value)], track, places) for start, stop, value, track, places in onsets]


def _are_flat(values: Collection[Any]) -> bool:
    """Whether all are controls that hold no more than numbers and texts. No loop here runs in Python."""
    return {dict}.issuperset(map(type, values)) and _SCALARS.issuperset(
        map(type, chain.from_iterable(map(dict.values, values)))
    )


def _as_data(value: Any) -> Any:
    """An event leaves the song, so what is not data is only named in it."""
    kind = type(value)
    if kind is dict:
        if _SCALARS.issuperset(map(type, value.values())):
            return value
        spend(1 + len(value) // 8)
        return {key: _as_data(item) for key, item in value.items()}
    if kind is list or kind is tuple:
        spend(1 + len(value) // 8)
        return [_as_data(item) for item in value]
    if kind in _SCALARS:
        return value
    return None if value is NULL else PATTERN if kind is Pattern else FUNCTION if callable(value) else "[object]"
