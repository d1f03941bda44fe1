"""Patterns, haps, spans and fractions as a song's own code sees them. Only what is listed here is in its reach."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from quicktions import Fraction

from livebeat.language.javascript.values import HostObject, detach, native
from livebeat.language.vocabulary.registry import METHODS
from livebeat.pattern.core import Pattern, cycle_spans
from livebeat.pattern.errors import LimitError, PatternError, context, spend
from livebeat.pattern.haps import Annotation, Hap, Locations, notes_of, overlap
from livebeat.pattern.operators import ALIGNMENTS, OPERATIONS, operate
from livebeat.pattern.time import CYCLE, Time, ratio, ticks
from livebeat.pattern.tracks import derived
from livebeat.pattern.values import describe, round_half_up, tidy

MISSING: Any = object()
_MAX_FRACTION_BITS = 1024


def fraction(top: Any = 0, bottom: Any = None) -> Fraction:
    value = Fraction(ratio(top), 1 if bottom is None else ratio(bottom))
    if max(value.numerator.bit_length(), value.denominator.bit_length()) > _MAX_FRACTION_BITS:
        raise LimitError("this fraction has too many digits")
    return value


def in_cycles(time: Time) -> Fraction:
    return Fraction(time, CYCLE)


class _Listed(HostObject):
    """Its fields and methods are those in `_MEMBERS`."""

    __slots__ = ()

    def get(self, key: str) -> Any:
        return _listed(self, key)


class Span(_Listed):
    __slots__ = ("begin", "end")

    def __init__(self, begin: Time, end: Time) -> None:
        self.begin, self.end = begin, end


class State(_Listed):
    __slots__ = ("span",)

    def __init__(self, span: Any) -> None:
        self.span = expect(span, Span)


class SongHap(_Listed):
    __slots__ = ("context", "locations", "part", "track", "value", "whole")

    def __init__(self, whole: Any, part: Any, value: Any, notes: Any = None) -> None:
        self.whole: Span | None = whole and expect(whole, Span)
        self.part: Span | None = part and expect(part, Span)
        self.value = value
        self.context: dict[str, Any] = notes if isinstance(notes, dict) else {}
        self.locations: Locations = ()
        self.track: str | None = None

    def set(self, key: str, value: Any) -> None:
        if key == "value":
            self.value = value
        elif key in ("whole", "part"):
            setattr(self, key, value and expect(value, Span))
        else:
            self.context = value if key == "context" and isinstance(value, dict) else self.context | {key: value}

    def remade(self, whole: Any, part: Any, value: Any, notes: Any = None) -> SongHap:
        twin = SongHap(whole, part, value, self.context if notes is None else notes)
        twin.locations, twin.track = self.locations, self.track
        return twin


def expect(value: Any, kind: Any) -> Any:
    if type(value) is not kind:
        names = {Span: "a TimeSpan", SongHap: "a Hap", State: "a State", list: "a list", Pattern: "a pattern"}
        raise PatternError(f"expected {names[kind]}, not {describe(value)}")
    return value


def to_song(haps: list[Hap]) -> list[SongHap]:
    spend(4 * len(haps))
    shown = []
    for start, stop, first, last, value, places, track in haps:
        notes = notes_of(places)
        hap = SongHap(None if start is None else Span(start, stop), Span(first, last), detach(value), detach(notes))
        hap.locations, hap.track = tuple(place for place in places if type(place) is not Annotation), track
        shown.append(hap)
    return shown


def from_song(haps: Any) -> list[Hap]:
    found: list[Hap] = []
    for hap in expect(haps, list):
        whole, part = expect(hap, SongHap).whole, expect(hap.part, Span)
        places = (*hap.locations, Annotation(detach(hap.context))) if hap.context else hap.locations
        start, stop = (whole.begin, whole.end) if whole else (None, None)
        found.append((start, stop, part.begin, part.end, detach(hap.value), places, hap.track))
    return found


def _intersection(span: Span, other: Any) -> Span | None:
    shared = overlap(span.begin, span.end, expect(other, Span).begin, other.end)
    return shared and Span(*shared)


def _with_time(span: Span, move: Callable[[Fraction], Any], origin: Time = 0) -> Span:
    return Span(*(origin + ticks(move(in_cycles(time - origin))) for time in (span.begin, span.end)))


def _same_span(span: Span | None, other: Span | None) -> bool:
    return (span and (span.begin, span.end)) == (other and (expect(other, Span).begin, other.end))


def _duration(hap: SongHap) -> Fraction:
    controls = hap.value if type(hap.value) is dict else {}
    whole = expect(hap.whole, Span)
    return fraction(controls.get("duration", in_cycles(whole.end - whole.begin))) * fraction(controls.get("clip", 1))


def _functions(**functions: Callable[..., Any]) -> dict[str, Callable[..., Any]]:
    """Each tolerates missing and extra arguments."""
    return {name: partial(_call, native(function)) for name, function in functions.items()}


def _call(function: Any, *arguments: Any) -> Any:
    return function.invoke(None, arguments)


_MEMBERS: dict[type, tuple[dict[str, Callable[[Any], Any]], dict[str, Callable[..., Any]]]] = {
    Span: (
        {
            "begin": lambda span: in_cycles(span.begin),
            "end": lambda span: in_cycles(span.end),
            "duration": lambda span: in_cycles(span.end - span.begin),
            "spanCycles": lambda span: [Span(*each) for each in cycle_spans(span.begin, span.end)],
        },
        _functions(
            intersection=_intersection,
            intersection_e=lambda span, other: expect(_intersection(span, other), Span),
            withTime=lambda span, move: _with_time(span, move),
            withCycle=lambda span, move: _with_time(span, move, span.begin // CYCLE * CYCLE),
            withEnd=lambda span, move: Span(span.begin, ticks(move(in_cycles(span.end)))),
            cycleArc=lambda span: Span(span.begin % CYCLE, span.begin % CYCLE + span.end - span.begin),
            midpoint=lambda span: in_cycles(span.begin + span.end) / 2,
            equals=_same_span,
            show=lambda span: f"{in_cycles(span.begin)} → {in_cycles(span.end)}",
        ),
    ),
    State: (
        {"span": lambda state: state.span, "controls": lambda _: {"_cps": context.cps}},
        _functions(
            setSpan=lambda _, span: State(span),
            withSpan=lambda state, move: State(move(state.span)),
            setControls=lambda state: state,
        ),
    ),
    SongHap: (
        {
            "whole": lambda hap: hap.whole,
            "part": lambda hap: hap.part,
            "value": lambda hap: hap.value,
            "context": lambda hap: hap.context,
            "duration": _duration,
            "endClipped": lambda hap: _duration(hap) + in_cycles(hap.whole.begin),
        },
        _functions(
            wholeOrPart=lambda hap: hap.whole or hap.part,
            hasOnset=lambda hap: bool(hap.whole) and hap.whole.begin == hap.part.begin,
            hasTag=lambda hap, tag: tag in hap.context.get("tags", []),
            withValue=lambda hap, change: hap.remade(hap.whole, hap.part, change(hap.value)),
            withSpan=lambda hap, move: hap.remade(hap.whole and move(hap.whole), move(hap.part), hap.value),
            setContext=lambda hap, notes: hap.remade(hap.whole, hap.part, hap.value, notes),
            combineContext=lambda hap, other: hap.context | expect(other, SongHap).context,
            spanEquals=lambda hap, other: _same_span(hap.whole, expect(other, SongHap).whole),
            show=lambda hap: describe(hap.value),
            showWhole=lambda hap: describe(hap.value),
            ensureObjectValue=lambda hap: None,
        ),
    ),
    Fraction: (
        {
            "n": lambda value: abs(value.numerator),
            "d": lambda value: value.denominator,
            "s": lambda value: -1 if value < 0 else 1,
        },
        _functions(
            add=lambda value, top, bottom: fraction(value + fraction(top, bottom)),
            sub=lambda value, top, bottom: fraction(value - fraction(top, bottom)),
            mul=lambda value, top, bottom: fraction(value * fraction(top, bottom)),
            div=lambda value, top, bottom: fraction(value / fraction(top, bottom)),
            mod=lambda value, other=1: fraction(value - int(value / fraction(other)) * fraction(other)),
            lt=lambda value, other: value < fraction(other),
            gt=lambda value, other: value > fraction(other),
            lte=lambda value, other: value <= fraction(other),
            gte=lambda value, other: value >= fraction(other),
            eq=lambda value, other: value == fraction(other),
            equals=lambda value, other: value == fraction(other),
            ne=lambda value, other: value != fraction(other),
            compare=lambda value, other: (value > fraction(other)) - (value < fraction(other)),
            min=lambda value, other: min(value, fraction(other)),
            max=lambda value, other: max(value, fraction(other)),
            abs=lambda value: abs(value),
            neg=lambda value: -value,
            inverse=lambda value: 1 / value,
            floor=lambda value: Fraction(math.floor(value)),
            ceil=lambda value: Fraction(math.ceil(value)),
            round=lambda value: Fraction(round_half_up(value)),
            sam=lambda value: Fraction(math.floor(value)),
            nextSam=lambda value: Fraction(math.floor(value) + 1),
            cyclePos=lambda value: value % 1,
            wholeCycle=lambda value: Span(math.floor(value) * CYCLE, (math.floor(value) + 1) * CYCLE),
            valueOf=lambda value: tidy(float(value)),
            toString=lambda value: str(tidy(float(value))),
            toFraction=lambda value: str(value),
            show=lambda value: f"{value.numerator}/{value.denominator}",
        ),
    ),
}

_PATTERN_FIELDS: dict[str, Callable[[Pattern], Any]] = {
    "_steps": lambda pattern: None if pattern.steps is None else Fraction(pattern.steps),
    "hasSteps": lambda pattern: pattern.steps is not None,
    "_Pattern": lambda _: True,
    "__pure": lambda pattern: pattern.constant and pattern.constant[0],
    "firstCycleValues": lambda pattern: [hap[4] for hap in pattern.query(0, CYCLE)],
}


class _Operator:
    """`pattern.add`: it can be called, or followed by an alignment."""

    def __init__(self, pattern: Pattern, name: str, alignment: str = "in") -> None:
        self.pattern, self.name, self.alignment = pattern, name, alignment

    def __call__(self, *others: Any) -> Pattern:
        return derived(operate(self.name, self.alignment, self.pattern, *others), self.pattern)


def member(target: Any, name: str) -> Any:
    """A property of a pattern, an operator or a fraction; MISSING if it has none of that name."""
    if type(target) is Pattern:
        if name in OPERATIONS:
            return _Operator(target, name)
        if name in _PATTERN_FIELDS:
            return _PATTERN_FIELDS[name](target)
        method = METHODS.get(name) or METHODS.get(name.removeprefix("_"))  # `_fast` is `fast` for plain numbers
        return partial(method, target) if method else MISSING
    if type(target) is _Operator and name in ALIGNMENTS:
        return _Operator(target.pattern, target.name, name)
    return _listed(target, name) if type(target) is Fraction else MISSING


def _listed(target: Any, key: str) -> Any:
    fields, methods = _MEMBERS[type(target)]
    return fields[key](target) if key in fields else partial(methods[key], target) if key in methods else None
