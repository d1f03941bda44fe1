"""Puts a pattern's values into a scale, and transposes them."""

import math
import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from livebeat.pattern.core import Pattern
from livebeat.pattern.errors import SCALES, PatternError, context, warn
from livebeat.pattern.haps import Annotation, Hap, Locations, Query, notes_of
from livebeat.pattern.tonal.intervals import Interval, interval_of_semitones, parse_interval, parse_pitch
from livebeat.pattern.tonal.notes import accidental_semitones, note_to_midi
from livebeat.pattern.tonal.scales import Scale, find_scale
from livebeat.pattern.values import describe, finite, is_true, tidy, to_number

_ALTERED_DEGREE = re.compile(r"(-?[0-9]{1,15})([#bsf]+)")
_DEGREE_KEYS = ("note", "n", "value")  # the first that is set gives the degree
_NO_NOTE = ""  # what Strudel makes of a note that it cannot spell


def in_scale(pattern: Pattern, scale: Scale) -> Pattern:
    """Degrees become the scale's notes, and notes move to the nearest of them. Anything else is dropped."""
    known: dict[int | str, Any] = {}

    def note_for(step: Any, anchor: Any = None) -> Any:
        midi = note_to_midi(step) if type(step) is str else None
        if midi is not None:
            return scale.nearest_note(midi)
        degree = _read_degree(step)
        if degree is None:
            return warn(f"scale needs degrees such as 0, -2 or 3#, or notes; it drops {describe(step)}")
        if anchor is None:
            return scale.note_on(*degree)
        if not scale.takes_anchor:
            return warn('with an anchor, scale needs a root and double quotes, as in "C:minor"; it drops the events')
        return _anchored(scale, anchor, to_number(step) if degree[1] == 0 else None)

    def plain_note(step: Any) -> Any:
        if type(step) is not int and type(step) is not str:
            return note_for(step)
        note = known.get(step)
        if note is None:  # a dropped step is worked out again, so that each query warns of it
            note = known[step] = note_for(step)
        return note

    def change(value: Any) -> tuple[Any, ...]:
        if type(value) is not dict:
            note = value if type(value) is list else plain_note(value)
            return () if note is None else (note,)
        rest, step = value.copy(), None
        for key in _DEGREE_KEYS:
            found = rest.pop(key, None)
            step = found if step is None else step
        if step is None:
            return (value,)
        anchored = "anchor" in rest and is_true(rest["anchor"])
        note = rest["note"] = note_for(step, rest["anchor"]) if anchored else plain_note(step)
        return () if note is None else (rest,)

    return pattern.flat_map(change).edit(None, detail=partial(_with_scale, scale.name))


def _with_scale(name: str, query: Query) -> Query:
    if not context.details & SCALES:
        return query
    mark = Annotation({"scale": name})
    return lambda begin, end: [(*hap[:5], (mark, *_without_scale(hap[5])), hap[6]) for hap in query(begin, end)]


def _without_scale(places: Locations) -> Locations:
    notes = {key: note for key, note in notes_of(places).items() if key != "scale"}
    return (*(place for place in places if type(place) is not Annotation), *([Annotation(notes)] if notes else ()))


def has_no_degree(value: Any) -> bool:
    """Whether a scale would let the value pass untouched, as it does a drum."""
    return type(value) is list or (type(value) is dict and all(value.get(key) is None for key in _DEGREE_KEYS))


def _read_degree(step: Any) -> tuple[int, int] | None:
    """A degree, rounded up, and the semitones that its sharps and flats add."""
    number = to_number(step)
    if math.isfinite(number):
        return math.ceil(number), 0
    match = _ALTERED_DEGREE.fullmatch(step) if type(step) is str else None
    return (int(match[1]), accidental_semitones(match[2])) if match else None


def _anchored(scale: Scale, anchor: Any, degree: float | None) -> Any:
    anchor_midi = note_to_midi(anchor) if type(anchor) is str else to_number(anchor)
    if anchor_midi is None:
        return warn(f"the anchor {describe(anchor)} is not a note, so scale drops the events")
    if degree is None or degree % 1 or not math.isfinite(anchor_midi):
        warn("with an anchor, scale needs a plain note as the anchor and whole degrees without sharps or flats")
        return _NO_NOTE if degree is None else math.nan
    return tidy(scale.midi_from_anchor(int(degree), anchor_midi))


def _change_note(change: Callable[[Any], Any], value: Any) -> Any:
    """Changes the `note` of controls, or a bare value."""
    if type(value) is not dict:
        return change(value)
    note = value.get("note")
    if note is not None:
        return value | {"note": change(note)}
    if "s" not in value or "chord" in value:  # drums in a transposed stack are no mistake
        warn("there is no note to transpose here: put this after note(), scale() or voicing()")
    return value


def transposed(pattern: Pattern, amount: Any) -> Pattern:
    """Moves notes by semitones or by a named interval. Names stay names, and numbers stay numbers."""
    interval = _read_interval(amount)
    named = parse_interval(amount) if type(amount) is str else None
    semitones = amount if type(amount) in (int, float) else named.semitones if named else None
    known: dict[str, str] = {}

    def spell(note: str) -> str:
        pitch = parse_pitch(note)
        if interval is None:
            warn(f"a named note moves by whole semitones or an interval such as 3m, not by {describe(amount)}")
        elif pitch is None:
            warn(f"transpose loses the note {describe(note)}: write its sharps as # and its flats as b")
        else:
            return known.setdefault(note, pitch.moved(interval).name)
        return _NO_NOTE

    def change(note: Any) -> Any:
        if type(note) is int or type(note) is float:
            if semitones is not None:
                return note + semitones
            warn(f"transpose needs a number or an interval such as 3m, not {describe(amount)}")
            return note if type(amount) is str else math.nan
        if type(note) is not str or note_to_midi(note) is None:
            warn(f"transpose leaves {describe(note)} as it is: it is not a note")
            return note
        return known.get(note) or spell(note)

    return pattern.map(partial(_change_note, change))


def _read_interval(amount: Any) -> Interval | None:
    semitones = to_number(amount)
    if semitones % 1 == 0:
        return interval_of_semitones(int(semitones))
    return parse_interval(amount) if type(amount) is str else None


def transposed_in_scale(pattern: Pattern, amount: Any) -> Pattern:
    """Moves notes by steps of the scale that their events were last put in."""
    number = finite(amount)
    steps = math.ceil(number) if number > 0 else math.floor(number)

    def moved(hap: Hap) -> Hap:
        value, places = hap[4:6]
        scale_name = notes_of(places).get("scale")

        def change(note: Any) -> str:
            if type(scale_name) is not str or type(note) is not str:
                raise PatternError(f"scaleTranspose moves named notes after scale(), and {describe(note)} is not one")
            return _note_after(scale_name, note, steps)

        is_asked = context.details & SCALES  # by a later scaleTranspose
        return (*hap[:4], _change_note(change, value), places if is_asked else _without_scale(places), hap[6])

    return pattern.in_detail(SCALES).with_haps(lambda haps: list(map(moved, haps)))


@lru_cache(maxsize=4096)
def _note_after(scale_name: str, note: str, steps: int) -> str:
    scale, pitch = find_scale(scale_name), parse_pitch(note)
    name = scale and pitch and scale.note_after(pitch, steps)
    if not name:
        raise PatternError(f"scaleTranspose cannot move {describe(note)}: that note is not in the scale")
    return name
