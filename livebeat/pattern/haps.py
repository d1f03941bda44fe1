"""Haps: the events, or pieces of events, that a query gives.

A hap is a plain tuple, because a level makes tens of thousands of them:

    (start, stop, first, last, value, locations, track)

`start` and `stop` bound the whole event, and are None for a signal. `first` and `last` bound the part of it that lies
in the query. A hap has its onset if `start == first`. A list of haps that a query returns is never changed.
"""

from collections.abc import Callable
from typing import Any

from quicktions import Fraction

from livebeat.pattern.errors import spend
from livebeat.pattern.time import Time

type Locations = tuple[tuple[int, int], ...]  # [start, end) offsets in the song's text
type Edge = Any  # a Time; None at both edges of a signal's hap
type Hap = tuple[Edge, Edge, Time, Time, Any, Locations, str | None]
type Query = Callable[[Time, Time], list[Hap]]

MAX_ADDED_LOCATIONS = 32  # by one pairing of haps, or a pattern combined with itself would double them each time
_STEPS_PER_FRACTION = 3  # a time that falls between ticks is so much slower to work with


class Annotation(tuple[int, int]):
    """An empty location, on which notes about a hap (such as its tags or its scale) travel with it."""

    notes: dict[str, Any]

    def __new__(cls, notes: dict[str, Any]) -> Annotation:
        annotation = super().__new__(cls, (0, 0))
        annotation.notes = notes
        return annotation

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, ((0, 0),)  # the notes may hold a song's functions, which stay in its process


def notes_of(places: Locations) -> dict[str, Any]:
    return {key: note for place in places if type(place) is Annotation for key, note in place.notes.items()}


def shifted(haps: list[Hap], offset: Time) -> list[Hap]:
    if not offset:
        return haps
    return [
        (start + offset, stop + offset, first + offset, last + offset, value, places, track)
        if start is not None
        else (None, None, first + offset, last + offset, value, places, track)
        for start, stop, first, last, value, places, track in haps
    ]


def scaled(haps: list[Hap], top: Time, bottom: Time, offset: Time = 0) -> list[Hap]:
    """Moves each time t to (t * top + offset) / bottom."""
    moved: list[Hap] = []
    for start, stop, first, last, value, places, track in haps:
        time = first * top + offset
        new_first = Fraction(time, bottom) if time % bottom else time // bottom
        time = last * top + offset
        new_last = Fraction(time, bottom) if time % bottom else time // bottom
        if start == first:
            start = new_first
        elif start is not None:
            time = start * top + offset
            start = Fraction(time, bottom) if time % bottom else time // bottom
        if stop == last:
            stop = new_last
        elif stop is not None:
            time = stop * top + offset
            stop = Fraction(time, bottom) if time % bottom else time // bottom
        moved.append((start, stop, new_first, new_last, value, places, track))
    if moved and not (type(new_first) is type(new_last) is int):
        spend(_STEPS_PER_FRACTION * len(moved))
    return moved


def overlap(begin: Time, end: Time, other_begin: Time, other_end: Time) -> tuple[Time, Time] | None:
    """What two spans share. An instant at the very end of a longer span is not in it."""
    first = begin if begin > other_begin else other_begin
    last = end if end < other_end else other_end
    if first < last:
        return first, last
    if first > last or begin < end == first or other_begin < other_end == first:
        return None
    return first, last


def respanned(haps: list[Hap], move: Callable[[Time, Time], tuple[Time, Time]]) -> list[Hap]:
    """Moves each hap's whole and part."""
    spend(_STEPS_PER_FRACTION * (len(haps) + 1))
    moved: list[Hap] = []
    for start, stop, first, last, value, places, track in haps:
        whole = (None, None) if start is None else move(start, stop)
        moved.append((whole[0], whole[1], *move(first, last), value, places, track))
    return moved
